package checks;

import app.Calls;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.BeforeClass;
import org.junit.Test;

public class PairTest {
    private static final CyclicBarrier BOTH = new CyclicBarrier(2);

    private static void meet() {
        try {
            BOTH.await(1, TimeUnit.MINUTES);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @BeforeClass
    public static void once() {
        Calls.both();
    }

    // path: Calls.around(Runnable) > Calls.b()
    // path: Calls.a()
    @Test
    public void left() {
        Calls.around(PairTest::meet);
        Calls.a();
        meet();
    }

    // path: Calls.around(Runnable) > Calls.b()
    // path: Calls.c()
    @Test
    public void right() {
        Calls.around(PairTest::meet);
        Calls.c();
        meet();
    }
}
