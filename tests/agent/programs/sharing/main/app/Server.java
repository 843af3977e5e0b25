package app;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

public class Server extends Thread {
    public final BlockingQueue<String> in = new LinkedBlockingQueue<>(), out = new LinkedBlockingQueue<>();

    public Server() {
        super("server");
        setDaemon(true);
    }

    @Override
    public void run() {
        try {
            while (true) {
                out.put(in.take());
            }
        } catch (InterruptedException stopped) {
            return;
        }
    }
}
