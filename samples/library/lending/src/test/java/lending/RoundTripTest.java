package lending;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.FixMethodOrder;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runners.MethodSorters;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class RoundTripTest {
    @Rule public final Announce announce = new Announce();
    private static final Desk DESK = new Desk();

    @Test
    public void arrives() {
        assertFalse(DESK.lend("9781"));
        DESK.receive("9781");
    }

    @Test
    public void leaves() {
        assertTrue(DESK.lend("9781"));
    }
}
