package edge;

import static org.testng.Assert.assertTrue;

import org.testng.IRetryAnalyzer;
import org.testng.ITestResult;
import org.testng.SkipException;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class Ng {
    public static class Needed {
        @Test(groups = "database.open")
        public void opens() {
            Log.started("Ng$Needed#opens");
        }
    }

    public static class Needing {
        @Test(dependsOnGroups = "database.*")
        public void reads() {
            Log.started("Ng$Needing#reads");
        }
    }

    public static class Free {
        @Test
        public void a() {
            Log.started("Ng$Free#a");
        }
    }

    public static class Once implements IRetryAnalyzer {
        private boolean retried;

        @Override
        public boolean retry(ITestResult result) {
            return !retried && (retried = true);
        }
    }

    public static class Outcomes {
        private int attempts;

        @BeforeClass
        public void setUpClass() {
            Log.classSetUp();
        }

        @BeforeMethod
        public void setUp() {
            Log.methodSetUp();
        }

        @DataProvider(parallel = true)
        public Object[][] numbers() {
            Log.provide();
            return new Object[][] {{1}, {2}, {3}};
        }

        @Test(dataProvider = "numbers")
        public void rows(int number) {
            Log.row();
        }

        @Test
        public void fails() {
            assertTrue(false);
        }

        @Test
        public void skips() {
            throw new SkipException("not here");
        }

        @Test(retryAnalyzer = Once.class)
        public void flaky() {
            assertTrue(attempts++ > 0);
        }
    }
}
