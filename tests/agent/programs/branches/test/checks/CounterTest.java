package checks;

import app.Counter;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.Test;

public class CounterTest {
    private static final Counter COUNTER = new Counter();

    @BeforeClass
    public static void start() {
        new Thread(COUNTER).start();
        COUNTER.ask(1);
        COUNTER.ask(2);
    }

    @Test
    public void odd() throws InterruptedException {
        Thread.sleep(200);
        COUNTER.ask(1);
    }

    @Test
    public void even() throws InterruptedException {
        Thread.sleep(200);
        COUNTER.ask(2);
    }

    @AfterClass
    public static void stop() {
        COUNTER.request = -1;
    }
}
