package jupiter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import app.Calls;
import app.Faults;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

class KindsTest {
    // path: Calls.maybe(boolean) > Calls.a()
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rows(boolean deeper) {
        Calls.maybe(deeper);
    }

    // path: Calls.pause(long)
    @RepeatedTest(3)
    void repeated() {
        Calls.pause(20);
    }

    // path: Calls.c()
    // path: Calls.a()
    // path: Calls.b()
    @TestFactory
    Stream<DynamicTest> factory() {
        Calls.c();
        return Stream.of(dynamicTest("one", Calls::a), dynamicTest("two", Calls::b));
    }

    // path: Calls.a()
    // path: Calls.b()
    @Test
    void overloaded() {
        Calls.a();
    }

    @Test
    void overloaded(TestInfo info) {
        Calls.b();
    }

    // path: Faults.fail()
    // outcome: failed
    @Test
    void fails() {
        Faults.fail();
    }

    // path: Faults.fail()
    // outcome: failed
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneRowFails(boolean fails) {
        if (fails) {
            Faults.fail();
        }
    }

    // outcome: skipped
    @Disabled
    @Test
    void disabled() {
        Calls.a();
    }

    // path: Calls.a()
    // outcome: aborted
    @Test
    void aborted() {
        Calls.a();
        assumeTrue(false);
    }

    // outcome: aborted
    @RepeatedTest(2)
    void everyRowAborted() {
        assumeTrue(false);
    }

    // path: Calls.c()
    @Test
    void startsALauncher() {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(Launched.class))
                                .build(),
                        listener);
        assertEquals(1, listener.getSummary().getTestsSucceededCount());
    }

    static class Launched {
        @Test
        void inner() {
            Calls.c();
        }
    }

    @Nested
    class Inner {
        // name: KindsTest$Inner#nested
        // path: Calls.b()
        @Test
        void nested() {
            Calls.b();
        }
    }
}
