package checks;

import static org.junit.Assert.assertTrue;

import app.Calls;
import org.junit.Test;

public class FlakyTest {
    private static int attempts;

    @Test
    public void passesOnRetry() {
        Calls.a();
        assertTrue(++attempts > 1);
    }
}
