package java.lang;

import java.util.Arrays;

/**
 * The branches that one scope has taken. A branch is a byte in a page, which a method fetches on entry and
 * then stores into. Only the pages that a scope has fetched are read when it ends.
 *
 * <p>Threads without a scope share one sheet. Its pages stay open, since a call may outlive any test.
 */
final class CoppiceSheet {
    /** A key is a page's number, and above that how many further pages a long method takes with it. */
    static final int NUMBER_BITS = 20;

    static final int NUMBER_MASK = (1 << NUMBER_BITS) - 1;
    private static final int PAGE_SIZE = 128;
    private static final int LONGEST_PAGE = 1 << 15;

    private static final Object LOCK = new Object();
    private static final byte[] BLANK = new byte[PAGE_SIZE];
    private static final byte[] SCRAP = new byte[LONGEST_PAGE];
    private static final int[] TAKEN = new int[1024];
    private static final CoppiceSheet SHARED = new CoppiceSheet();
    private static CoppiceSheet inUse;
    private static CoppiceSheet spare;

    private CoppiceSheet next;
    private int scope;

    /** By number: the pages that are open, and all that the sheet has ever had. */
    private byte[][] open = new byte[0][];

    private byte[][] kept = open;
    private int[] openNumbers = new int[0];
    private int openCount;

    /** Gives the page of the thread's scope, and tells the thread where to find it next time. */
    static byte[] fetch(CoppiceProbe thread, int scope, int key) {
        synchronized (LOCK) {
            try {
                CoppiceSheet sheet = scope == 0 ? SHARED : of(scope);
                byte[] page = sheet.open(key & NUMBER_MASK, PAGE_SIZE * (1 + (key >>> NUMBER_BITS)));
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

    private byte[] open(int number, int size) {
        if (number >= open.length) {
            int length = 2 * number + 16;
            byte[][] longerOpen = Arrays.copyOf(open, length);
            kept = Arrays.copyOf(kept, length);
            openNumbers = Arrays.copyOf(openNumbers, length);
            open = longerOpen;
        }
        if (open[number] == null) {
            if (kept[number] == null) {
                kept[number] = new byte[size];
            }
            openNumbers[openCount++] = number;
            open[number] = kept[number];
        }
        return open[number];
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
        int count = 0;
        for (int i = 0; i < openCount; i++) {
            byte[] page = open[openNumbers[i]];
            if (!Arrays.equals(page, BLANK)) {
                count = gather(page, openNumbers[i] * PAGE_SIZE, owner, count);
            }
        }
        if (count > 0) {
            CoppiceProbe.tookBranches(owner, TAKEN, count);
        }
    }

    /** It clears only what it has seen, since other threads may be storing. */
    private static int gather(byte[] page, int firstBranch, int owner, int count) {
        for (int slot = 0; slot < page.length; slot++) {
            if (page[slot] != 0) {
                page[slot] = 0;
                TAKEN[count++] = firstBranch + slot;
                if (count == TAKEN.length) {
                    CoppiceProbe.tookBranches(owner, TAKEN, count);
                    count = 0;
                }
            }
        }
        return count;
    }

    private void retire() {
        while (openCount > 0) {
            open[openNumbers[--openCount]] = null;
        }
        next = spare;
        spare = this;
    }
}
