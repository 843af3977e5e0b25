package app;

public final class Settings {
    private static final int LIMIT = load();

    private Settings() {}

    private static int load() {
        Calls.pause(400);
        return 7;
    }

    public static int limit() {
        return LIMIT;
    }
}
