package four;

import static org.junit.Assert.assertEquals;
import static org.junit.Assume.assumeTrue;

import app.Calls;
import app.Faults;
import org.junit.BeforeClass;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runner.JUnitCore;

public class PlainTest {
    public PlainTest() {
        Calls.c();
    }

    @BeforeClass
    public static void once() {
        Calls.both();
    }

    // path: Calls.c()
    // path: Calls.a()
    @Test
    public void passes() {
        Calls.a();
    }

    // path: Calls.c()
    // path: Faults.fail()
    // outcome: failed
    @Test
    public void fails() {
        Faults.fail();
    }

    // outcome: skipped
    @Ignore
    @Test
    public void ignored() {}

    // path: Calls.c()
    // outcome: aborted
    @Test
    public void aborted() {
        assumeTrue(false);
    }

    // path: Calls.c()
    // path: Calls.b()
    @Test(timeout = 60_000)
    public void underATimeout() {
        Calls.b();
    }

    // path: Calls.c()
    // path: Faults.fail()
    @Test(timeout = 60_000)
    public void startsARunnerThatFails() {
        assertEquals(1, JUnitCore.runClasses(Launched.class).getFailureCount());
    }

    public static class Launched {
        @Test
        public void inner() {
            Faults.fail();
        }
    }
}
