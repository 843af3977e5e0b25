package checks;

import app.Job;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.Test;

public class VirtualTest {
    // path: Job.even() > Job.evenStep()
    // path: Job.odd() > Job.oddStep()
    @Test
    public void tenThousandThreadsYieldBetweenCalls() {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 10_000; i++) {
                threads.execute(i % 2 == 0 ? Job::even : Job::odd);
            }
        }
    }
}
