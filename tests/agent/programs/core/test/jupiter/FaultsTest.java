package jupiter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import app.Calls;
import app.Faults;
import org.junit.jupiter.api.Test;

class FaultsTest {
    // path: Faults.recover() > Faults.relay() > Faults.fail()
    // path: Faults.recover() > Calls.a()
    // path: Faults.recover() > Calls.b()
    @Test
    void caughtInProductionCode() {
        Faults.recover();
    }

    // path: Faults.locked(Object) > Faults.relay() > Faults.fail()
    // path: Calls.a()
    @Test
    void thrownThroughAMonitor() {
        assertThrows(IllegalStateException.class, () -> Faults.locked(this));
        Calls.a();
    }

    // path: Faults.relay() > Faults.fail()
    // path: Calls.a()
    @Test
    void caughtByTheFramework() {
        StackTraceElement[] trace = assertThrows(IllegalStateException.class, Faults::relay).getStackTrace();
        assertEquals("app.Faults.fail(Faults.java:7)", trace[0].toString());
        assertEquals("app.Faults.relay(Faults.java:11)", trace[1].toString());
        Calls.a();
    }

    // path: Faults$Child.<init>(boolean) > Faults$Parent.<init>(Faults$Parent) > Calls.maybe(boolean)
    // path: Faults$Child.<init>(boolean) > Calls.a()
    @Test
    void newParentAsAnArgumentOfSuper() {
        new Faults.Child(true);
    }

    // path: Faults$Child.<init>() > Faults$Parent.<init>() > Faults.fail()
    // path: Calls.a()
    @Test
    void superThrows() {
        try {
            new Faults.Child();
        } catch (IllegalStateException e) {
            Calls.a();
        }
    }

    // path: Faults$Child.<init>() > Faults$Parent.<init>() > Faults.fail()
    // path: Calls.a()
    @Test
    void superThrowsIntoTheFramework() {
        assertThrows(IllegalStateException.class, Faults.Child::new);
        Calls.a();
    }

    // path: Faults.buildAndClean() > Faults$Child.<init>() > Faults$Parent.<init>() > Faults.fail()
    // path: Faults.buildAndClean() > Calls.c()
    @Test
    void superThrowsIntoFinally() {
        assertThrows(IllegalStateException.class, Faults::buildAndClean);
    }

    // path: Faults$Child.<init>(String) > Faults$Child.checked(String) > Faults.fail()
    // path: Calls.a()
    @Test
    void throwsBeforeSuper() {
        assertThrows(IllegalStateException.class, () -> new Faults.Child(""));
        Calls.a();
    }
}
