package edge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.runner.JUnitCore;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;

/** Each test runs a fixture's two tests through a launcher of its own. */
public class Launching {
    public static class Jupiter {
        @Test
        void a() {}

        @Test
        void b() {}
    }

    public static class Four {
        @org.junit.Test
        public void a() {}

        @org.junit.Test
        public void b() {}
    }

    public static class Ng {
        @org.testng.annotations.Test
        public void a() {}

        @org.testng.annotations.Test
        public void b() {}
    }

    @Test
    @org.junit.Test(timeout = 60_000)
    @org.testng.annotations.Test(timeOut = 60_000)
    public void launches() {
        Log.started("Launching#launches");
        SummaryGeneratingListener summary = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(LauncherDiscoveryRequestBuilder.request().selectors(selectClass(Jupiter.class)).build(), summary);
        assertEquals(2, summary.getSummary().getTestsSucceededCount());

        assertEquals(2, JUnitCore.runClasses(Four.class).getRunCount());

        TestNG testng = new TestNG(false);
        TestListenerAdapter results = new TestListenerAdapter();
        testng.setTestClasses(new Class<?>[] {Ng.class});
        testng.addListener((org.testng.ITestNGListener) results);
        testng.run();
        assertEquals(2, results.getPassedTests().size());
    }
}
