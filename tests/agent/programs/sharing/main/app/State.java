package app;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class State {
    public static int counter;
    public static long stamp;
    public static boolean hidden;
    public static final List<String> NAMES = new ArrayList<>();
    public static final Map<String, List<String>> GROUPS = new HashMap<>();
    public static final List<String> ADMINS = new ArrayList<>();
    public static final Map<String, Integer> CONSTANTS = new HashMap<>();
    public static final int[] TABLE = new int[10];
    public static final ThreadLocal<StringBuilder> NOTES = ThreadLocal.withInitial(StringBuilder::new);
    public static final ThreadLocal<SoftReference<int[]>> POOL = ThreadLocal.withInitial(() -> new SoftReference<>(new int[1]));
    public static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("app");
    public static final List<int[]> HUGE = new ArrayList<>();
    public static final long[] LARGE = new long[2_000_000];
    public static Object held = new ArrayList<>();

    static {
        GROUPS.put("admins", ADMINS);
        CONSTANTS.put("one", 1);
        for (int i = 0; i < 40_000; i++) {
            HUGE.add(new int[1]);
        }
    }

    public static class Heir extends State {}

    public static class Plugins {
        public static final List<String> ALL = new ArrayList<>();
    }

    public static class Plugin {
        static {
            Plugins.ALL.add("plugin");
        }

        public static void load() {}
    }

    public enum Tally {
        ONLY;

        public int count;
    }
}
