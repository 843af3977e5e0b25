import java.io.IOException;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.Test;

/** Has the JVM verify each class of a jar without running any, and prints those that it refuses. */
public class LinkEveryClassTest {
    @Test
    public void link() throws IOException, ClassNotFoundException {
        try (JarFile jar = new JarFile(System.getProperty("jar"))) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                String file = entry.getName();
                if (!file.endsWith(".class") || file.startsWith("META-INF") || file.equals("module-info.class")) {
                    continue;
                }
                String name = file.substring(0, file.lastIndexOf('.')).replace('/', '.');
                try {
                    // Reflection links a class, and linking verifies it.
                    Class.forName(name, false, getClass().getClassLoader()).getDeclaredConstructors();
                    System.out.println("linked " + name);
                } catch (LinkageError e) {
                    System.out.println("refused " + name + " " + e.getClass().getSimpleName());
                }
            }
        }
    }
}
