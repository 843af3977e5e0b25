import java.io.File;
import java.io.IOException;

final class Flaky {
    private Flaky() {}

    /** By a file, since a retry may come in a new JVM. */
    static void failOnce(String test) throws IOException {
        System.out.println("started " + test);
        if (new File("failed " + test).createNewFile()) {
            throw new AssertionError("the first attempt");
        }
    }
}
