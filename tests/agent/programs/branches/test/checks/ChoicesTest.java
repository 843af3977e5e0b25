package checks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import app.Choices;
import java.net.URL;
import java.net.URLClassLoader;
import org.junit.BeforeClass;
import org.junit.Test;

public class ChoicesTest {
    private static Choices upToTen;

    // took: positive>kept
    @BeforeClass
    public static void setUp() {
        upToTen = new Choices(10);
    }

    // took: negative>minus
    @Test
    public void oneWay() {
        Choices.sign(-1);
    }

    // took: negative>minus negative>plus
    @Test
    public void bothWays() {
        Choices.sign(Choices.sign(-1) + 5);
    }

    // took: low>high high>within
    @Test
    public void aBranchThatAnotherImplies() {
        upToTen.range(5);
    }

    // took: any>divides
    @Test
    public void aBlockThatThrows() {
        assertThrows(ArithmeticException.class, () -> Choices.share(1, 0));
    }

    // took: malformed
    @Test
    public void aHandler() {
        Choices.parse("x");
    }

    // took:
    @Test
    public void aHandlerThatDoesNotRun() {
        Choices.parse("1");
    }

    // took: month>middle month>long
    @Test
    public void casesOfASwitch() {
        assertEquals(91, Choices.days(4) + Choices.days(6) + Choices.days(3));
    }

    // took: more>counted
    @Test
    public void aLoopThatRunsOnce() {
        Choices.digits(7);
    }

    // took: more>digit more>counted
    @Test
    public void aLoopThatRunsAgain() {
        assertEquals(3, Choices.digits(777));
    }

    // took: several>split
    @Test
    public void aThrowUnderALock() {
        assertThrows(ArithmeticException.class, () -> upToTen.locked(this, 0));
    }

    // took: positive>replaced
    @Test
    public void beforeTheSuperCall() {
        new Choices(0);
    }

    // took: stored>fetch found>value
    @Test
    public void aroundNestedInitializers() {
        assertEquals(2, Choices.lookUp(true));
    }

    // took: negative>plus
    @Test(timeout = 600_000)
    public void onAnotherThread() {
        Choices.sign(1);
    }

    // took: month>short
    @Test
    public void inAnIsolatingLoader() throws Exception {
        URL[] classes = {Choices.class.getProtectionDomain().getCodeSource().getLocation()};
        new URLClassLoader(classes, null).loadClass("app.Choices").getMethod("days", int.class).invoke(null, 2);
    }

    // took: own>inside
    @Test
    public void inTestCode() {
        if (upToTen != null) { // own
            toString(); // inside
        }
    }
}
