import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.stream.Stream;
import org.jacoco.agent.rt.RT;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.RunListener;

/** Runs JUnit 4 classes. With -Dreport=FILE it lists each test's branches by line, as JaCoCo counts them. */
public class OneTestAtATime extends RunListener {
    private static final Path CLASSES = Paths.get("target/classes");

    private static PrintWriter report;

    public static void main(String[] names) throws Exception {
        // JaCoCo would count an initializer towards the test that set it off.
        try (Stream<Path> files = Files.walk(CLASSES)) {
            for (Path file : (Iterable<Path>) files.sorted()::iterator) {
                String name = CLASSES.relativize(file).toString();
                if (name.endsWith(".class") && !name.contains("-")) {
                    Class.forName(name.replaceAll("\\.class$", "").replace('/', '.'));
                }
            }
        }
        JUnitCore core = new JUnitCore();
        if (System.getProperty("report") != null) {
            report = new PrintWriter(System.getProperty("report"), "UTF-8");
            core.addListener(new OneTestAtATime());
        }
        Class<?>[] classes = new Class<?>[names.length];
        for (int i = 0; i < names.length; i++) {
            classes[i] = Class.forName(names[i]);
        }
        System.out.println("ran " + core.run(classes).getRunCount());
        if (report != null) {
            report.close();
        }
    }

    private static String nameOf(Description test) {
        return test.getClassName() + "#" + test.getMethodName();
    }

    @Override
    public void testStarted(Description test) {
        System.out.println("\nstarted " + nameOf(test));
        RT.getAgent().reset();
    }

    @Override
    public void testFinished(Description test) throws IOException {
        ExecFileLoader loader = new ExecFileLoader();
        loader.load(new ByteArrayInputStream(RT.getAgent().getExecutionData(true)));
        Analyzer analyzer = new Analyzer(loader.getExecutionDataStore(), covered -> list(test, covered));
        for (ExecutionData data : loader.getExecutionDataStore().getContents()) {
            Path file = CLASSES.resolve(data.getName() + ".class");
            if (Files.exists(file)) {
                analyzer.analyzeClass(Files.readAllBytes(file), data.getName());
            }
        }
    }

    private static void list(Description test, IClassCoverage covered) {
        for (IMethodCoverage method : covered.getMethods()) {
            for (int line = method.getFirstLine(); line <= method.getLastLine(); line++) {
                ICounter branches = method.getLine(line).getBranchCounter();
                if (branches.getCoveredCount() > 0) {
                    String name = covered.getName().replace('/', '.') + " " + method.getName() + method.getDesc();
                    report.println(nameOf(test) + " " + name + " " + line + " " + branches.getCoveredCount() + " "
                            + branches.getTotalCount());
                }
            }
        }
    }
}
