package checks;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.MethodName.class)
class InstanceTest {
    int count;

    @Test
    void first() {}

    @Test
    void second() {}

    @Test
    void third() {
        count++;
    }
}
