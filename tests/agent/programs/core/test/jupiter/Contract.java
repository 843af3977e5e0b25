package jupiter;

import app.Calls;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

abstract class Contract {
    // name: HeirTest#inherited
    // path: Calls.a()
    @Test
    void inherited() {
        Calls.a();
    }

    @Nested
    class Clause {
        @Nested
        class Detail {
            // name: HeirTest$Clause$Detail#inherited
            // path: Calls.b()
            @Test
            void inherited() {
                Calls.b();
            }
        }
    }
}
