package jupiter;

import app.Calls;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.MethodName.class)
class LifecycleTest {
    LifecycleTest() {
        Calls.a();
    }

    @BeforeAll
    static void once() {
        Calls.around(Calls::c);
    }

    @AfterEach
    void each() {
        Calls.b();
    }

    // path: Calls.a()
    // path: Calls.b()
    @Test
    void first() {}

    // path: Calls.a()
    // path: Calls.b()
    // path: Calls.c()
    @Test
    void second() {
        Calls.c();
    }
}
