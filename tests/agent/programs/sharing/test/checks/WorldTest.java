package checks;

import static org.junit.jupiter.api.Assertions.assertThrows;

import app.Server;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.MissingResourceException;
import java.util.ResourceBundle;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class WorldTest {
    @Test
    void readsAFile() throws Exception {
        Files.readAllBytes(Paths.get("data/../data/./rate.txt"));
    }

    @Test
    void missesAFile() {
        assertThrows(IOException.class, () -> new FileInputStream("data/absent.txt"));
    }

    @Test
    void looksForFiles() {
        new File("data/maybe").exists();
        Files.exists(Paths.get("data/perhaps"));
    }

    @Test
    void listsDirectories() throws Exception {
        new File("data").mkdir();
        new File("data").listFiles();
        Files.list(Paths.get("target")).close();
    }

    @Test
    void writesThenReads() throws Exception {
        Files.write(Paths.get("made.txt"), new byte[1]);
        Files.readAllBytes(Paths.get("made.txt"));
    }

    @Test
    void asksForAResource() {
        WorldTest.class.getResourceAsStream("absent.sql");
    }

    @Test
    void readsABundle() {
        ResourceBundle.getBundle("words");
    }

    @Test
    void readsABundleOnAThreadThatWasOutsideTheProject() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.submit((Callable<?>) System::getProperties).get();
        pool.submit(WorldTest::missABundle).get();
        pool.shutdown();
    }

    static void missABundle() {
        assertThrows(MissingResourceException.class, () -> ResourceBundle.getBundle("absent"));
    }

    @Test
    void asksForVariables() {
        System.getenv().get("APP_MODE");
        assertThrows(ClassCastException.class, () -> System.getenv().containsKey(42));
    }

    @Test
    void reflects() {
        Server.class.getDeclaredFields();
        assertThrows(ClassNotFoundException.class, () -> Class.forName("app.Optional"));
        assertThrows(ClassNotFoundException.class, () -> Class.forName(String.format("app.%05000d", 0)));
    }

    @Test
    void setsAProperty() {
        System.setProperty("app.mode", System.getProperty("app.default", "fast"));
    }

    @Test
    void startsAProgram() throws Exception {
        new ProcessBuilder("true").start().waitFor();
    }
}
