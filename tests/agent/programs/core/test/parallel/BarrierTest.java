package parallel;

import app.Calls;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class BarrierTest {
    private static final CyclicBarrier BOTH = new CyclicBarrier(2);

    static void meet() {
        try {
            BOTH.await(1, TimeUnit.MINUTES);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    // path: Calls.around(Runnable) > Calls.b()
    // path: Calls.a()
    @Test
    void left() {
        Calls.around(BarrierTest::meet);
        Calls.a();
        meet();
    }

    // path: Calls.around(Runnable) > Calls.b()
    // path: Calls.c()
    @Test
    void right() {
        Calls.around(BarrierTest::meet);
        Calls.c();
        meet();
    }
}
