package tolls;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

/** Shares its application with TollsTest. */
@QuarkusTest
class BoothTest {
    @Inject Booth booth;

    @Test
    void chargesALorry() {
        System.out.println("started tolls.BoothTest#chargesALorry");
        assertEquals(15, booth.lorry());
    }
}
