import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(ints = {1, 2})
class RowsTest {
    @Parameter int row;

    @Test
    void steady() {
        System.out.println("started RowsTest#steady");
    }

    @Test
    void flaky() throws IOException {
        if (row == 2) {
            Flaky.failOnce("RowsTest#flaky");
        }
    }
}
