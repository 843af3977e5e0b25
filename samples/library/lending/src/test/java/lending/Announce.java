package lending;

import org.junit.rules.TestWatcher;
import org.junit.runner.Description;

final class Announce extends TestWatcher {
    @Override
    protected void starting(Description test) {
        System.out.println("started " + test.getClassName() + "#" + test.getMethodName().split("\\[")[0]);
    }
}
