package dying;

import app.Calls;
import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class DyingTest {
    @Test
    public void first() {
        Calls.a();
    }

    @Test
    public void second() {
        Calls.b();
    }

    @Test
    public void third() throws Exception {
        Calls.c();
        String how = System.getProperty("die");
        if (how.equals("halt")) {
            Runtime.getRuntime().halt(3);
        } else if (how.equals("exit")) {
            System.exit(3);
        }
        new ProcessBuilder("sh", "-c", "kill -" + how + " $PPID").start();
        Thread.sleep(60_000);
    }
}
