package catalog;

import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

final class Announce implements BeforeEachCallback {
    @Override
    public void beforeEach(ExtensionContext test) {
        String name = test.getRequiredTestClass().getName() + "#" + test.getRequiredTestMethod().getName();
        System.out.println("started " + name);
    }
}
