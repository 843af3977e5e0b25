package app;

public final class Faults {
    private Faults() {}

    public static void fail() {
        throw new IllegalStateException("as planned");
    }

    public static void relay() {
        fail();
    }

    public static void recover() {
        try {
            relay();
        } catch (IllegalStateException e) {
            Calls.a();
        } finally {
            Calls.b();
        }
    }

    public static void locked(Object lock) {
        synchronized (lock) {
            relay();
        }
    }

    public static void buildAndClean() {
        try {
            new Child();
        } finally {
            Calls.c();
        }
    }

    public static class Parent {
        Parent(Parent other) {
            Calls.maybe(false);
        }

        Parent() {
            fail();
        }
    }

    public static final class Child extends Parent {
        public Child() {
            super();
        }

        public Child(boolean nested) {
            super(nested ? new Parent(null) : null);
            Calls.a();
        }

        public Child(String text) {
            this(checked(text));
        }

        private static boolean checked(String text) {
            fail();
            return text.isEmpty();
        }
    }
}
