import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.RunListener;

/** Runs JUnit 4 classes, and tells oracle.c which test is running. */
public final class OracleRunner extends RunListener {
    private static native void running(String test);

    @Override
    public void testStarted(Description test) {
        running(test.getClassName() + "#" + test.getMethodName().replaceFirst("(?s)\\[.*", ""));
    }

    @Override
    public void testFinished(Description test) {
        running(null);
    }

    public static void main(String[] names) throws ClassNotFoundException {
        Class<?>[] classes = new Class<?>[names.length];
        for (int i = 0; i < names.length; i++) {
            classes[i] = Class.forName(names[i]);
        }
        JUnitCore core = new JUnitCore();
        core.addListener(new OracleRunner());
        System.out.println(core.run(classes).getRunCount() + " tests");
        System.exit(0);
    }
}
