package edge;

import junit.framework.TestCase;
import org.junit.experimental.categories.Category;
import org.junit.jupiter.api.Tag;

/** In each framework, the marker on one method of two, and on a whole class. */
public class Marked {
    public interface CoppiceAlways {}

    public interface Smoke extends CoppiceAlways {}

    public static class Jupiter {
        @org.junit.jupiter.api.Test
        @Tag("coppice-always")
        public void marked() {
            Log.started("Marked$Jupiter#marked");
        }

        @org.junit.jupiter.api.Test
        @Tag("coppice")
        public void plain() {
            Log.started("Marked$Jupiter#plain");
        }
    }

    @Tag("coppice-always")
    public static class JupiterClass {
        @org.junit.jupiter.api.Test
        public void marked() {
            Log.started("Marked$JupiterClass#marked");
        }
    }

    public static class Four {
        @org.junit.Test
        @Category(CoppiceAlways.class)
        public void marked() {
            Log.started("Marked$Four#marked");
        }

        @org.junit.Test
        public void plain() {
            Log.started("Marked$Four#plain");
        }
    }

    @Category(Smoke.class)
    public static class FourClass {
        @org.junit.Test
        public void marked() {
            Log.started("Marked$FourClass#marked");
        }
    }

    public static class Three extends TestCase {
        @Category(CoppiceAlways.class)
        public void testMarked() {
            Log.started("Marked$Three#testMarked");
        }

        public void testPlain() {
            Log.started("Marked$Three#testPlain");
        }
    }

    public static class Ng {
        @org.testng.annotations.Test(groups = "coppice-always")
        public void marked() {
            Log.started("Marked$Ng#marked");
        }

        @org.testng.annotations.Test
        public void plain() {
            Log.started("Marked$Ng#plain");
        }
    }

    @org.testng.annotations.Test(groups = "coppice-always")
    public static class NgClass {
        public void marked() {
            Log.started("Marked$NgClass#marked");
        }
    }
}
