package tolls;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.InputStream;
import java.net.URL;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TollsTest {
    @Inject Tolls tolls;

    @TestHTTPResource("/lorry")
    URL lorry;

    @Test
    void chargesACar() {
        System.out.println("started tolls.TollsTest#chargesACar");
        assertEquals(6, tolls.charge(2));
    }

    @Test
    void chargesAVan() {
        System.out.println("started tolls.TollsTest#chargesAVan");
        assertEquals(9, tolls.charge(3));
    }

    @Test
    void answersOverHttp() throws Exception {
        System.out.println("started tolls.TollsTest#answersOverHttp");
        try (InputStream answer = lorry.openStream()) {
            assertEquals("15", new String(answer.readAllBytes()));
        }
    }
}
