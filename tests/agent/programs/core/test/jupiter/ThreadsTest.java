package jupiter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import app.Calls;
import app.Worker;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ThreadsTest {
    private static final ExecutorService POOL = Executors.newSingleThreadExecutor();
    private static final Worker WORKER = new Worker();
    private static final Thread THREAD = new Thread(WORKER);

    private static void ask() throws InterruptedException {
        WORKER.channel.put("job");
        assertEquals("job", WORKER.channel.take());
    }

    @BeforeAll
    static void start() throws InterruptedException {
        THREAD.start();
        ask();
    }

    @AfterAll
    static void stop() throws InterruptedException {
        POOL.shutdown();
        THREAD.interrupt();
        THREAD.join();
    }

    // path: Calls.maybe(boolean) > Calls.a()
    @Test
    void pool() throws Exception {
        POOL.submit(() -> Calls.maybe(true)).get();
    }

    // path: Calls.maybe(boolean) > Calls.a()
    // path: Calls.b()
    @Test
    void samePool() throws Exception {
        POOL.submit(() -> Calls.maybe(true)).get();
        POOL.submit(Calls::b).get();
    }

    // path: Worker.run() > Calls.a()
    @Test
    void worker() throws Exception {
        ask();
    }

    // path: Worker.run() > Calls.a()
    @Test
    void sameWorker() throws Exception {
        ask();
    }

    // path: Calls.around(Runnable) > Calls.b()
    // path: Calls.c()
    @Test
    void otherThreadsStartAtTheRoot() {
        Calls.around(() -> assertTimeoutPreemptively(Duration.ofMinutes(1), Calls::c));
    }

    // path: Calls.both() > Calls.a()
    // path: Calls.both() > Calls.b()
    @Test
    void isolatingLoaders() throws Exception {
        for (int i = 0; i < 2; i++) {
            new Isolated().loadClass("app.Calls").getMethod("both").invoke(null);
        }
    }

    /** Delegates only java.*, and gives neither a name nor a code source for what it defines. */
    private static final class Isolated extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("java.")) {
                return super.loadClass(name, resolve);
            }
            try (InputStream in = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = new byte[in.available()];
                new DataInputStream(in).readFully(bytes);
                return defineClass(null, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
