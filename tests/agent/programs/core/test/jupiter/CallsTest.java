package jupiter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import app.Box;
import app.Calls;
import app.Settings;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class CallsTest {
    // path: Calls.both() > Calls.a()
    // path: Calls.both() > Calls.b()
    // path: Calls.a()
    @Test
    void sameMethodInTwoContexts() {
        Calls.both();
        Calls.a();
    }

    // path: Calls.maybe(boolean)
    @Test
    void asALeaf() {
        Calls.maybe(false);
    }

    // path: Calls.maybe(boolean) > Calls.a()
    @Test
    void asALeafAndAsACaller() {
        Calls.maybe(false);
        Calls.maybe(true);
    }

    // path: Calls.f(int) > Calls.g(int)
    // path: Calls.f(int) > Calls.h()
    @Test
    void recursionReturnsToItsNode() {
        Calls.f(3);
    }

    // path: Calls.down(int)
    @Test
    void deepRecursion() {
        assertEquals(3000, Calls.down(3000));
    }

    // path: Calls.down(int)
    // path: Calls.a()
    @Test
    void stackOverflow() {
        assertThrows(StackOverflowError.class, () -> Calls.down(-1));
        Calls.a();
    }

    // path: Calls.around(Runnable) > Calls.a()
    // path: Calls.around(Runnable) > Calls.b()
    @Test
    void callbackThroughTestCode() {
        Calls.around(() -> helper());
    }

    private static void helper() {
        Calls.a();
    }

    // path: Calls.eachOf(List) > Calls.lambda$eachOf$0(String) > Calls.a()
    // path: Calls.eachOf(List) > Calls.lambda$eachOf$1(String) > Calls.b()
    @Test
    void callbackThroughTheJdk() {
        Calls.eachOf(Arrays.asList("one", "two"));
    }

    // path: Box$Maker.make() > Box.<init>(int)
    // path: Box$Maker.make() > Box.grow()
    // path: Box.compareTo(Box)
    @Test
    void bridgesAndAccessorsAreTransparent() {
        Arrays.sort(new Box[] {Box.Maker.make(), Box.Maker.make()});
    }

    // path: Calls.choose(long,int,double[][]) > Calls.b()
    // path: Calls.choose(long,int,double[][]) > Calls.c()
    @Test
    void switches() {
        assertEquals(4, Calls.choose(9, 2, new double[4][]));
        assertEquals(3, Calls.choose(9, 3, null));
        assertEquals(-1, Calls.choose(9, 77, null));
    }

    // path: Settings.limit()
    @Test
    void initializerOnce() {
        assertEquals(7, Settings.limit());
    }

    // path: Settings.limit()
    @Test
    void initializerAgain() {
        assertEquals(7, Settings.limit());
    }

    // path: Calls.pause(long)
    @Test
    void slow() {
        Calls.pause(50);
    }

    // no paths
    @Test
    void reflectionSeesNoNewMember() {
        assertEquals(1, Settings.class.getDeclaredFields().length);
        assertEquals(2, Settings.class.getDeclaredMethods().length);
    }

    // path: Calls.a()
    @Test
    void größe𝒳() {
        Calls.a();
    }
}
