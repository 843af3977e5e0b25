package java.lang;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/**
 * The calls that tell the agent what a test uses besides code. Project classes make them at static fields, and
 * the JDK's classes at files, properties and reflection.
 */
public final class CoppiceWatch {
    private static final int RECENT_SLOTS = 1 << 10;

    /**
     * Two bytes for each field, which the agent collects and clears at every boundary. The first is 1 after a
     * read, or 2 if an assignment came first. The second is 1 after an assignment.
     */
    private static final byte[] FIELDS = new byte[1 << 17];

    /** Calls that the agent has heard of since the last boundary. */
    private static final long[] RECENT = new long[RECENT_SLOTS];

    /** The agent raises it at every boundary. */
    private static volatile int epoch;

    private CoppiceWatch() {}

    public static void read(int slot) {
        byte[] fields = FIELDS;
        if (fields[slot] == 0) {
            fields[slot] = (byte) (1 + fields[slot + 1]);
        }
    }

    public static void assign(int slot) {
        byte[] fields = FIELDS;
        if (fields[slot + 1] == 0) {
            fields[slot + 1] = 1;
        }
    }

    public static void see(Object subject, int detail, int hook) {
        CoppiceProbe.see(subject, detail, hook);
    }

    private static boolean isNews(Object subject, int hook) {
        int hash = System.identityHashCode(subject);
        long key = (long) epoch << 40 | (long) hook << 32 | hash;
        int slot = hash + hook & RECENT_SLOTS - 1;
        if (RECENT[slot] == key) {
            return false;
        }
        RECENT[slot] = key;
        return true;
    }

    /** For what tests do again and again with one object. Each frame here costs the agent's walk of the stack. */
    public static void seeOnce(Object subject, int detail, int hook) {
        if (isNews(subject, hook)) {
            CoppiceProbe.see(subject, detail, hook);
        }
    }

    public static void seeClass(Object type, int detail, int hook) {
        if (((Class<?>) type).getClassLoader() != null && isNews(type, hook)) {
            CoppiceProbe.see(type, detail, hook);
        }
    }

    public static void seeField(Object field, int detail, int hook) {
        if (Modifier.isStatic(((Field) field).getModifiers()) && isNews(field, hook)) {
            CoppiceProbe.see(field, detail, hook);
        }
    }

    /** Called by the agent, which would need three JNI calls for each element. */
    private static long hashIdentities(Object[] elements) {
        long hash = 0;
        for (Object element : elements) {
            hash = (hash ^ hash >>> 29) * 0x9e3779b97f4a7c15L + System.identityHashCode(element);
        }
        return hash;
    }
}
