package parallel;

import app.Calls;
import org.junit.jupiter.api.Test;

class UnknownOwnerTest {
    // path: Calls.a()
    // incomplete
    @Test
    void startsAThread() throws InterruptedException {
        Calls.a();
        BarrierTest.meet();
        Thread thread = new Thread(Calls::c);
        thread.start();
        thread.join();
        BarrierTest.meet();
    }

    // path: Calls.b()
    // incomplete
    @Test
    void standsBy() {
        Calls.b();
        BarrierTest.meet();
        BarrierTest.meet();
    }
}
