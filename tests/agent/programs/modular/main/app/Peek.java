package app;

public final class Peek {
    private Peek() {}

    public static String module() {
        return Peek.class.getModule().getName();
    }

    public static boolean intoJavaLang() throws NoSuchFieldException {
        return String.class.getDeclaredField("value").trySetAccessible();
    }
}
