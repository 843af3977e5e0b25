package lending;

import static org.junit.Assert.assertEquals;

import java.util.Arrays;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class FineTableTest {
    @Rule public final Announce announce = new Announce();
    @Parameterized.Parameter(0) public int daysLate;
    @Parameterized.Parameter(1) public int cents;

    @Parameterized.Parameters
    public static Iterable<Object[]> rows() {
        return Arrays.asList(new Object[] {1, 0}, new Object[] {5, 100});
    }

    @Test
    public void charges() {
        assertEquals(cents, Fines.cents(daysLate));
    }

    @Test
    public void waives() {
        assertEquals(cents == 0, Fines.isWaived(daysLate));
    }
}
