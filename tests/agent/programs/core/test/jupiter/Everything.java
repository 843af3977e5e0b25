package jupiter;

import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;

@Suite
@SelectClasses({KindsTest.class, LifecycleTest.class})
class Everything {}
