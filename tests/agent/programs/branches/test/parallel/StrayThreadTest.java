package parallel;

import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.Test;

class StrayThreadTest {
    private static final CyclicBarrier BOTH = new CyclicBarrier(2);

    private static int choose() {
        if (BOTH.getParties() == 2) { // two
            return 1; // pair
        }
        return 0;
    }

    // took: two>pair
    @Test
    void starts() throws Exception {
        BOTH.await();
        Thread thread = new Thread(StrayThreadTest::choose);
        thread.start();
        thread.join();
        BOTH.await();
    }

    // took: two>pair
    @Test
    void waits() throws Exception {
        BOTH.await();
        BOTH.await();
    }
}
