package four;

import app.Calls;
import java.util.Arrays;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class TableTest {
    @Parameterized.Parameter public Runnable row;

    /** The rows' names hold identity hashes. */
    @Parameterized.Parameters(name = "{index}: ({0})")
    public static Iterable<Runnable[]> rows() {
        Calls.c();
        return Arrays.asList(new Runnable[][] {{Calls::a}, {Calls::b}});
    }

    // path: Calls.a()
    // path: Calls.b()
    @Test
    public void rowsAreOneTest() {
        row.run();
    }
}
