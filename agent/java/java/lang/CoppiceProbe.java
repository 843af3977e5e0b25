package java.lang;

import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.Stable;

/**
 * One thread's place in the calling context tree, and the calls that rewritten methods make.
 *
 * <p>It is in java.lang because every class loader and module can see that package. The tree is in C;
 * this class caches its steps, so that only the first call along an edge in each test leaves Java.
 */
public final class CoppiceProbe {
    private static final int CACHE_WORDS = 1 << 16;
    private static final int SLOT_MASK = CACHE_WORDS - 2;
    private static final int NEIGHBOUR = 2;
    private static final long METHOD_SPREAD = 0x9e3779b97f4a7c15L;
    private static final long CHILD_SPREAD = 0x85ebca6bL << 32 | 1;

    /**
     * Pairs of (key ^ child, child), shared by all threads without a lock or a fence. A reader may get any two
     * words that were ever stored in a slot, above all on arm64, and such a pair must match no key. Keys and
     * children that are neighbours differ only in low bits, so a child's upper half holds a hash of it.
     * Keys hold the scope, so nothing is cleared between tests.
     */
    private static final long[] CACHE = new long[CACHE_WORDS];

    static final int PAGE_SIZE = 1 << 16;
    static final byte[] SHARED_FIRST_PAGE = new byte[PAGE_SIZE];

    /** False unless the agent follows branches. */
    static boolean hasSheets;

    private static final ThreadLocal<CoppiceProbe> STATES = new ThreadLocal<>();
    private static final byte[][] NO_PAGES = {};

    /**
     * The state of the first thread to run tests, for as long as that lives. It needs no lookup, and to the JIT
     * its fields have constant addresses.
     */
    private static final CoppiceProbe FAVOURED = new CoppiceProbe(null);

    /** By thread id, the states of other threads while they run tests. The favoured one fills the gaps. */
    private static final CoppiceProbe[] TESTERS = new CoppiceProbe[256];

    /** It reads a thread's id, whose getter a project may override. Null on JDK 8. */
    private static final Unsafe UNSAFE;

    private static final long THREAD_ID;

    private static final int ONE = 1, MANY = 2;

    /**
     * How many threads run tests. The JIT takes it for a constant, since even a branch that is never taken adds
     * to its work at every probe. Code that it compiled before a change stays right, and takes the slow path.
     */
    @Stable private static int testers = ONE;

    static {
        Unsafe unsafe = null;
        long offset = 0;
        try {
            offset = Unsafe.getUnsafe().objectFieldOffset(Thread.class, "tid");
            unsafe = Unsafe.getUnsafe();
        } catch (LinkageError | InternalError otherJdk) {
            // Then a thread-local serves.
        }
        UNSAFE = unsafe;
        THREAD_ID = offset;
        for (int i = 0; i < TESTERS.length; i++) {
            TESTERS[i] = FAVOURED;
        }
    }

    /** The scope of threads that run no test themselves. The agent sets it. */
    private static volatile int sharedScope;

    /** The current node. Rewritten methods store their caller's here when they leave. */
    public int node;

    /** The node that the latest {@link #enter} left. The method copies it at once; the agent may then use it. */
    public int caller;

    /**
     * Every thread reads the favoured one's {@link #testingThread}, which must not share a cache line with
     * the two fields above. HotSpot lays out ints in their order, and references after them.
     */
    private int pad0, pad1, pad2, pad3, pad4, pad5, pad6, pad7, pad8, pad9, pad10, pad11, pad12;

    /** Of its scope's {@link CoppiceSheet}. */
    public byte[] firstPage = SHARED_FIRST_PAGE;

    /** The open pages of that sheet, as far as it knows them. */
    byte[][] pages = NO_PAGES;

    CoppiceSheet lastSheet;

    private Thread thread;

    /** The same while it has a scope of its own, and else null. */
    private Thread testingThread;

    private int ownScope;
    private int scope;
    private int notedIn;
    private long salt;

    private CoppiceProbe(Thread thread) {
        this.thread = thread;
        use(0);
    }

    /**
     * Steps into a method, and gives the thread's state with {@link #caller} set.
     *
     * <p>This and {@link #visit} are shaped for the JIT, whose own time is half of the agent's cost: one
     * body, one slow call, and too long for C1 to inline, so that only hot code gets a copy.
     */
    public static CoppiceProbe enter(int method) {
        Thread running = Thread.currentThread();
        CoppiceProbe state = UNSAFE != null && testers == MANY ? tester(running) : FAVOURED;
        if (state.testingThread == running) {
            int parent = state.node;
            long key = state.salt + method * METHOD_SPREAD + parent;
            int slot = (int) key << 1 & SLOT_MASK;
            long child = CACHE[slot + 1];
            if ((CACHE[slot] ^ child) == key) {
                state.caller = parent;
                state.node = (int) child;
                return state;
            }
        }
        return enterSlowly(method);
    }

    /** Notes a method that calls nothing, and gives the thread's state. */
    public static CoppiceProbe visit(int method) {
        Thread running = Thread.currentThread();
        CoppiceProbe state = UNSAFE != null && testers == MANY ? tester(running) : FAVOURED;
        if (state.testingThread == running) {
            long key = state.salt + method * METHOD_SPREAD + state.node;
            int slot = (int) key << 1 & SLOT_MASK;
            if ((CACHE[slot] ^ CACHE[slot + 1]) == key) {
                return state;
            }
        }
        return visitSlowly(method);
    }

    private static CoppiceProbe tester(Thread thread) {
        return TESTERS[placeOf(thread)];
    }

    private static int placeOf(Thread thread) {
        return (int) UNSAFE.getLong(thread, THREAD_ID) & TESTERS.length - 1;
    }

    /** Gives the array in which a method notes its branches, if that is not {@link #firstPage}. */
    public byte[] page(int number) {
        byte[][] known = pages;
        byte[] page;
        return number < known.length && (page = known[number]) != null ? page : pageSlowly(number);
    }

    @DontInline
    private byte[] pageSlowly(int number) {
        return CoppiceSheet.fetch(this, ownScope, number);
    }

    @DontInline
    private static CoppiceProbe enterSlowly(int method) {
        CoppiceProbe state = current();
        int parent = state.node;
        state.node = state.child(parent, method);
        state.caller = parent;
        return state;
    }

    @DontInline
    private static CoppiceProbe visitSlowly(int method) {
        CoppiceProbe state = current();
        state.child(state.node, method);
        return state;
    }

    private int child(int parent, int method) {
        if (ownScope == 0 && notedIn != scope) {
            notedIn = scope;
            noteThread();
        }
        long key = salt + method * METHOD_SPREAD + parent;
        int slot = (int) key << 1 & SLOT_MASK;
        long child = CACHE[slot + 1];
        if ((CACHE[slot] ^ child) == key) {
            return (int) child;
        }
        // The slot's holder moves next door instead of out, and comes back if it is wanted again.
        int spare = slot ^ NEIGHBOUR;
        child = CACHE[spare + 1];
        if ((CACHE[spare] ^ child) != key) {
            child = step(scope, parent, method) * CHILD_SPREAD;
        }
        CACHE[spare] = CACHE[slot];
        CACHE[spare + 1] = CACHE[slot + 1];
        CACHE[slot] = key ^ child;
        CACHE[slot + 1] = child;
        return (int) child;
    }

    public static CoppiceProbe current() {
        Thread running = Thread.currentThread();
        if (FAVOURED.testingThread == running) {
            return FAVOURED;
        }
        CoppiceProbe state = STATES.get();
        if (state == null) {
            state = new CoppiceProbe(running);
            STATES.set(state);
        }
        if (state.ownScope == 0) {
            int shared = sharedScope;
            if (state.scope != shared) {
                state.use(shared);
            }
        }
        return state;
    }

    /** Called by the agent before a test or class. A thread changes its state only where that holds nothing. */
    private static CoppiceProbe claim() {
        CoppiceProbe state = current();
        if (state == FAVOURED || state.ownScope != 0 || state.node != 0 || state.lastSheet != null) {
            return state;
        }
        // The agent knows the favoured thread by its JNIEnv, and a virtual one has none of its own.
        if (state.thread.getClass().getName().endsWith("VirtualThread")) {
            return state;
        }
        synchronized (FAVOURED) {
            Thread holder = FAVOURED.thread;
            if (holder != null && (holder.isAlive() || FAVOURED.ownScope != 0)) {
                testers = UNSAFE != null ? MANY : ONE;
                return state;
            }
            FAVOURED.thread = state.thread;
        }
        FAVOURED.node = FAVOURED.caller = 0;
        STATES.set(FAVOURED);
        return FAVOURED;
    }

    private void use(int newScope) {
        long mixed = (newScope + 1L) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ mixed >>> 31) * 0x94d049bb133111ebL;
        salt = mixed ^ mixed >>> 29;
        scope = newScope;
    }

    /** Called by the agent: gives the thread a scope of its own, or with 0 the shared one again. */
    private void bind(int newScope, int newNode) {
        ownScope = newScope;
        node = newNode;
        pages = NO_PAGES;
        use(newScope);
        testingThread = newScope == 0 ? null : thread;
        if (testers == MANY && this != FAVOURED) {
            TESTERS[placeOf(thread)] = newScope == 0 ? FAVOURED : this;
        }
        if (hasSheets) {
            firstPage = pageSlowly(0);
        }
    }

    private static native int step(int scope, int parent, int method);

    /** Once in each scope that a thread without one of its own works for. */
    private static native void noteThread();

    static native void see(Object subject, int detail, int hook);

    public static native void seeInstance(Object instance);

    public static native void enterInitializer(int method);

    public static native void leaveInitializer();

    /** Clears the page. Scope 0 is the one that threads without their own work for. */
    static native void takeBranches(int scope, byte[] page, int number);

    static native void loseBranches();

    public static native boolean enterHook(int hook, Object self, Object first, Object second, Object third);

    public static native void leaveHook(Object result, boolean threw, int hook, Object self);
}
