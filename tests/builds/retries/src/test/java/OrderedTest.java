import java.io.IOException;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.MethodName.class)
class OrderedTest {
    @Test
    void steady() {
        System.out.println("started OrderedTest#steady");
    }

    @Test
    void flaky() throws IOException {
        Flaky.failOnce("OrderedTest#flaky");
    }
}
