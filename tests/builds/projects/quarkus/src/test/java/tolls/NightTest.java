package tolls;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A profile of its own, so Quarkus starts a second application in another class loader. */
@QuarkusTest
@TestProfile(NightTest.Night.class)
class NightTest {
    public static class Night implements QuarkusTestProfile {
        @Override
        public Map<String, String> getConfigOverrides() {
            return Map.of("tolls.night", "true");
        }
    }

    @Inject Tolls tolls;

    @Test
    void refunds() {
        System.out.println("started tolls.NightTest#refunds");
        assertEquals(-4, tolls.refund(2));
    }
}
