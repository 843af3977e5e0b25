package app;

import java.util.concurrent.SynchronousQueue;

/** A thread that stays inside production code from one test to the next. */
public final class Worker implements Runnable {
    public final SynchronousQueue<String> channel = new SynchronousQueue<>();

    @Override
    public void run() {
        try {
            while (true) {
                String job = channel.take();
                Calls.a();
                channel.put(job);
            }
        } catch (InterruptedException e) {
            return;
        }
    }
}
