package edge;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;

/** Each `reads` passes only after its `fills`, and nothing but an orderer says so. */
public class Orders {
    static boolean filled;

    static void fill(String test) {
        Log.started("Orders$" + test);
        filled = true;
    }

    static void read(String test) {
        Log.started("Orders$" + test);
        Log.row();
        assertTrue(filled);
    }

    @TestClassOrder(ClassOrderer.OrderAnnotation.class)
    public static class Outer {
        @Nested
        @Order(1)
        class Earlier {
            @Test
            void fills() {
                fill("Outer$Earlier#fills");
            }
        }

        @Nested
        @Order(2)
        class Later {
            @Test
            void reads() {
                read("Outer$Later#reads");
            }
        }
    }

    public static class Plain {
        @Nested
        @Order(1)
        class Earlier {
            @Test
            void fills() {
                fill("Plain$Earlier#fills");
            }
        }

        @Nested
        @Order(2)
        class Later {
            @Test
            void reads() {
                read("Plain$Later#reads");
            }
        }
    }

    public static class Methods {
        @Test
        @Order(1)
        void fills() {
            fill("Methods#fills");
        }

        @Test
        @Order(2)
        void reads() {
            read("Methods#reads");
        }
    }

    @Order(1)
    public static class Filling {
        @Test
        void fills() {
            fill("Filling#fills");
        }
    }

    public static class Reading {
        @Test
        void reads() {
            read("Reading#reads");
        }
    }

    public static class Unbound {
        @Test
        void a() {
            Log.started("Orders$Unbound#a");
        }

        @Test
        void b() {
            Log.started("Orders$Unbound#b");
        }
    }
}
