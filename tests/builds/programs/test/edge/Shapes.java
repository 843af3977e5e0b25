package edge;

import java.util.stream.Stream;
import junit.extensions.TestSetup;
import junit.framework.JUnit4TestAdapter;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;

/** Containers that hide their tests from a plain walk of the tree. */
public class Shapes {
    @Suite
    @SelectClasses({Dropped.class, Template.class, Factories.class})
    public static class PlatformSuite {}

    public static class Dropped {
        @BeforeAll
        static void setUp() {
            Log.started("Shapes$Dropped#setUp");
        }

        @Test
        void a() {}
    }

    @ParameterizedClass
    @ValueSource(ints = {1, 2})
    public static class Template {
        @Parameter int row;

        @Test
        void a() {
            Log.started("Shapes$Template#a");
        }

        @Test
        void b() {
            Log.started("Shapes$Template#b");
        }

        @Test
        void c() {
            Log.started("Shapes$Template#c");
        }
    }

    public static class Factories {
        @TestFactory
        Stream<DynamicTest> a() {
            return Stream.of(DynamicTest.dynamicTest("child", () -> Log.started("Shapes$Factories#a")));
        }

        @TestFactory
        Stream<DynamicTest> b() {
            return Stream.of(DynamicTest.dynamicTest("child", () -> Log.started("Shapes$Factories#b")));
        }
    }

    public static class OldSuite {
        public static junit.framework.Test suite() {
            TestSuite suite = new TestSuite();
            suite.addTest(new TestSetup(new TestSuite(Three.class)));
            suite.addTest(new JUnit4TestAdapter(Four.class));
            return suite;
        }
    }

    public static class Three extends TestCase {
        public void testA() {
            Log.started("Shapes$Three#testA");
        }

        public void testB() {
            Log.started("Shapes$Three#testB");
        }

        public void testC() {
            Log.started("Shapes$Three#testC");
        }
    }

    public static class Four {
        @org.junit.Test
        public void a() {
            Log.started("Shapes$Four#a");
        }

        @org.junit.Test
        public void b() {
            Log.started("Shapes$Four#b");
        }
    }
}
