package app;

/** The comment at the end of a line is its name in the tests' expectations. */
public class Choices {
    private final int limit;

    public Choices(int limit) {
        this(limit > 0 // positive
                ? limit // kept
                : 1, // replaced
                "");
    }

    private Choices(int limit, String unused) {
        this.limit = limit;
    }

    public static int sign(int x) {
        if (x < 0) { // negative
            return -1; // minus
        }
        return 1; // plus
    }

    public int range(int x) {
        if (x < 0) { // low
            return -1; // below
        }
        if (x > limit) { // high
            return 1; // above
        }
        return 0; // within
    }

    public static int share(int total, int parts) {
        if (total > 0) { // any
            if (total / parts > 1) { // divides
                return 2; // much
            }
        }
        return 0; // little
    }

    public static int parse(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) { // malformed
            return 0;
        }
    }

    public static int days(int month) {
        switch (month) { // month
            case 2:
                return 28; // short
            case 4:
            case 6:
                return 30; // middle
            default:
                return 31; // long
        }
    }

    public static int digits(int x) {
        int count = 0;
        do {
            count++; // digit
        } while ((x /= 10) != 0); // more
        return count; // counted
    }

    public synchronized int locked(Object lock, int parts) {
        int result = 0;
        synchronized (lock) {
            if (parts != 1) { // several
                result = limit / parts; // split
            }
        } // unlock
        return result;
    }

    public static int lookUp(boolean inTable) {
        if (inTable) { // stored
            int value = Table.VALUE; // fetch
            if (value > 0) { // found
                return value; // value
            }
        }
        return 0; // nothing
    }

    private static class Table {
        static final int VALUE = lookUp(false) + Inner.VALUE + sign(1);
    }

    private static class Inner {
        static final int VALUE = sign(-1) + 2;
    }
}
