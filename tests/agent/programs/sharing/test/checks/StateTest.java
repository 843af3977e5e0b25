package checks;

import static org.junit.jupiter.api.Assertions.assertNull;

import app.Server;
import app.State;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.MethodName.class)
class StateTest {
    static Server server;

    @Test
    void addsAndRemoves() {
        State.NAMES.add("x");
        State.NAMES.clear();
    }

    @Test
    void assignsByReflection() throws Exception {
        State.class.getField("hidden").setBoolean(null, true);
    }

    @Test
    void assignsThenReads() {
        State.stamp = 5;
        State.Plugins.ALL.size();
        System.out.print(State.stamp);
    }

    @Test
    void changesAnEnumThroughTheJdk() {
        State.Tally.class.getEnumConstants()[0].count++;
    }

    @Test
    void changesAnEnumThroughTheJdkAgain() {
        changesAnEnumThroughTheJdk();
    }

    @Test
    void changesThroughAnAlias() {
        State.GROUPS.get("admins").add("root");
    }

    @Test
    void countsThroughAnHeir() {
        State.Heir.counter++;
    }

    @Test
    void fillsAnArrayOnAnotherThread() throws Exception {
        Thread thread = new Thread(() -> State.TABLE[3] = 1);
        thread.start();
        thread.join();
    }

    @Test
    void fillsAPool() {
        State.POOL.get().get()[0]++;
    }

    @Test
    void fillsAPoolAgain() {
        fillsAPool();
    }

    @Test
    void fillsAThreadLocal() {
        State.NOTES.get().append("x");
    }

    @Test
    void fillsAThreadLocalAgain() {
        fillsAThreadLocal();
    }

    @Test
    void largeTableIsWritten() {
        State.LARGE[7] = 1;
    }

    @Test
    void letsGoOfAnObject() {
        WeakReference<Object> weak = new WeakReference<>(State.held);
        State.held = null;
        System.gc();
        assertNull(weak.get());
    }

    @Test
    void loadsAPlugin() {
        State.Plugin.load();
    }

    @Test
    void onlyReads() {
        State.CONSTANTS.entrySet().forEach(entry -> State.LOG.fine(entry.getKey()));
    }

    @Test
    void readsPastTheBound() {
        State.HUGE.size();
    }

    @Test
    void server1Starts() throws Exception {
        server = new Server();
        server.start();
        server2Answers();
    }

    @Test
    void server2Answers() throws Exception {
        server.in.put("ping");
        server.out.take();
        while (server.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        Thread.sleep(20);
    }

    @Test
    void server3Rests() {}
}
