package edge;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.junit.runner.JUnitCore;

/** A build tool that outlives its first build. It runs the second in itself, and the third in a new JVM. */
public class Daemon {
    public static void main(String[] arguments) throws Exception {
        JUnitCore.runClasses(Class.forName(arguments[0]));
        Files.createFile(Paths.get("first build"));
        for (int i = 0; i < 6000 && !new File("go on").exists(); i++) {
            Thread.sleep(20);
        }
        System.out.println("next build");
        JUnitCore.runClasses(Class.forName(arguments[0]));
        System.out.println("next build");
        String java = System.getProperty("java.home") + "/bin/java";
        String classPath = System.getProperty("java.class.path");
        new ProcessBuilder(java, "-cp", classPath, JUnitCore.class.getName(), arguments[0]).inheritIO().start().waitFor();
    }
}
