package app;

/** One call that outlives tests, calls nothing, and is busy enough to be compiled. */
public class Counter implements Runnable {
    public volatile int request;
    public volatile int odd;
    public volatile int even;

    @Override
    public void run() {
        for (; ; ) {
            int value;
            while ((value = request) == 0) {} // idle
            if (value < 0) { // stop
                return; // stopped
            }
            if ((value & 1) == 1) { // parity
                odd++; // odd
            } else {
                even++; // even
            }
            request = 0;
        }
    }

    public void ask(int value) {
        request = value;
        while (request != 0) {
            Thread.yield();
        }
    }
}
