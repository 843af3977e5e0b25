package lending;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.Rule;
import org.junit.Test;

public class DeskTest {
    @Rule public final Announce announce = new Announce();
    private final Desk desk = new Desk();

    @Test
    public void lendsWhatItHas() {
        desk.receive("9781");
        assertTrue(desk.lend("9781"));
    }

    @Test
    public void lendsNothingElse() {
        assertFalse(desk.lend("9781"));
    }

    @Test
    public void lendsOnce() {
        desk.receive("9781");
        desk.lend("9781");
        assertFalse(desk.lend("9781"));
    }
}
