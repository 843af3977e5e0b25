package parallel;

import app.Choices;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.Test;

class SideBySideTest {
    private static final CyclicBarrier BOTH = new CyclicBarrier(2);

    // took: negative>minus
    @Test
    void left() throws Exception {
        BOTH.await();
        Choices.sign(-1);
        BOTH.await();
    }

    // took: negative>plus
    @Test
    void right() throws Exception {
        BOTH.await();
        Choices.sign(1);
        BOTH.await();
    }
}
