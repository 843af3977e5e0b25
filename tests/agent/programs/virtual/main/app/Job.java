package app;

public final class Job {
    private Job() {}

    public static void even() {
        Thread.yield();
        evenStep();
    }

    public static void odd() {
        Thread.yield();
        oddStep();
    }

    private static void evenStep() {}

    private static void oddStep() {}
}
