package three;

import app.Calls;
import app.Faults;
import junit.framework.TestCase;

public class OldTest extends TestCase {
    @Override
    protected void setUp() {
        Calls.c();
    }

    // path: Calls.c()
    // path: Calls.a()
    public void testPasses() {
        Calls.a();
    }

    // path: Calls.c()
    // path: Faults.fail()
    // outcome: failed
    public void testFails() {
        Faults.fail();
    }
}
