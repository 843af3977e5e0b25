package java.lang;

/** Which batches of classes have been used since the agent last looked. See agent/loading/batches.h. */
public final class CoppiceBatches {
    private static final boolean[] USED = new boolean[1 << 13];

    private CoppiceBatches() {}

    /** It reads first, so that threads do not fight over the line. */
    public static void use(int batch) {
        if (!USED[batch]) {
            USED[batch] = true;
        }
    }
}
