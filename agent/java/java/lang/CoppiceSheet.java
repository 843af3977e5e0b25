package java.lang;

import java.util.Arrays;

/**
 * The branches that one scope has taken. A branch is a byte in a page, which a method gets on entry and then
 * stores into. The first page holds all branches of most projects, and is always at hand, so that the JIT need
 * not compile a way to fetch it. Of the others, only those that a scope has fetched are read when it ends.
 *
 * <p>Threads without a scope share one sheet. Its pages stay open, since a call may outlive any test.
 */
final class CoppiceSheet {
    private static final Object LOCK = new Object();
    private static final byte[] SCRAP = new byte[CoppiceProbe.PAGE_SIZE];
    private static final CoppiceSheet SHARED = new CoppiceSheet();
    private static CoppiceSheet inUse;
    private static CoppiceSheet spare;

    static {
        SHARED.open = new byte[][] {CoppiceProbe.SHARED_FIRST_PAGE};
        SHARED.kept = SHARED.open.clone();
        CoppiceProbe.hasSheets = true;
    }

    private CoppiceSheet next;
    private int scope;

    /** By number: the pages that are open, and all that the sheet has ever had. */
    private byte[][] open = new byte[0][];

    private byte[][] kept = open;

    /** Gives the page of the thread's scope, and tells the thread where to find it next time. */
    static byte[] fetch(CoppiceProbe thread, int scope, int number) {
        synchronized (LOCK) {
            try {
                CoppiceSheet sheet = scope == 0 ? SHARED : of(scope);
                byte[] page = sheet.open(number);
                thread.pages = sheet.open;
                return page;
            } catch (OutOfMemoryError full) {
                CoppiceProbe.loseBranches();
                return SCRAP;
            }
        }
    }

    private static CoppiceSheet of(int scope) {
        CoppiceSheet sheet = inUse;
        while (sheet != null && sheet.scope != scope) {
            sheet = sheet.next;
        }
        if (sheet == null) {
            sheet = spare != null ? spare : new CoppiceSheet();
            spare = sheet.next;
            sheet.scope = scope;
            sheet.next = inUse;
            inUse = sheet;
        }
        return sheet;
    }

    private byte[] open(int number) {
        if (number >= open.length) {
            byte[][] longerOpen = Arrays.copyOf(open, number + 1);
            kept = Arrays.copyOf(kept, number + 1);
            open = longerOpen;
        }
        if (kept[number] == null) {
            kept[number] = new byte[CoppiceProbe.PAGE_SIZE];
        }
        return open[number] = kept[number];
    }

    /** Called by the agent at every boundary, with the scope that the thread has worked for. */
    private static void cross(int scope, boolean ends, boolean isInitializer) {
        CoppiceProbe thread = CoppiceProbe.current();
        synchronized (LOCK) {
            if (!isInitializer) {
                SHARED.handOver(0);
                // A call that ended the thread's last scope, as a runner's does, has gone on in its pages.
                if (thread.lastSheet != null) {
                    thread.lastSheet.handOver(scope);
                    thread.lastSheet.retire();
                    thread.lastSheet = null;
                }
            }
            CoppiceSheet sheet = ends ? take(scope) : null;
            if (sheet != null) {
                sheet.handOver(scope);
                if (isInitializer) {
                    sheet.retire();
                } else {
                    thread.lastSheet = sheet;
                }
            }
        }
    }

    private static CoppiceSheet take(int scope) {
        CoppiceSheet before = null;
        for (CoppiceSheet sheet = inUse; sheet != null; before = sheet, sheet = sheet.next) {
            if (sheet.scope == scope) {
                if (before == null) {
                    inUse = sheet.next;
                } else {
                    before.next = sheet.next;
                }
                return sheet;
            }
        }
        return null;
    }

    private void handOver(int owner) {
        for (int number = 0; number < open.length; number++) {
            if (open[number] != null) {
                CoppiceProbe.takeBranches(owner, open[number], number);
            }
        }
    }

    private void retire() {
        Arrays.fill(open, null);
        next = spare;
        spare = this;
    }
}
