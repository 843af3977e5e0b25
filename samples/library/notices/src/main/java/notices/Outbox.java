package notices;

import java.util.ArrayDeque;
import java.util.Queue;

public final class Outbox {
    private final Queue<String> waiting = new ArrayDeque<>();

    public void remind(int books) {
        waiting.add(Reminder.text(books));
    }

    public String send() {
        return waiting.poll();
    }
}
