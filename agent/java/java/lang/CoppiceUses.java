package java.lang;

import jdk.internal.vm.annotation.DontInline;

/** Which groups of classes have been used since the agent last looked. See agent/loading/use_marks.h. */
public final class CoppiceUses {
    private static final int MARKS = 1 << 15;

    /** The second half is for the other threads while there is a foreground one. */
    private static final boolean[] USED = new boolean[2 * MARKS];

    private static volatile Thread foreground;

    private CoppiceUses() {}

    /** It reads first, so that threads do not fight over the line. */
    public static void use(int mark) {
        if (!USED[mark]) {
            note(mark);
        }
    }

    @DontInline
    private static void note(int mark) {
        Thread thread = foreground;
        USED[thread == null || thread == Thread.currentThread() ? mark : MARKS + mark] = true;
    }
}
