package edge;

public final class Log {
    private Log() {}

    public static void started(String test) {
        System.out.println("started edge." + test);
    }

    public static void classSetUp() {}

    public static void methodSetUp() {}

    public static void provide() {}

    public static void row() {}
}
