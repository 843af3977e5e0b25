package parallel;

import app.Calls;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowsTest {
    // path: Calls.a()
    // path: Calls.b()
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sideBySide(boolean first) {
        BarrierTest.meet();
        if (first) {
            Calls.a();
        } else {
            Calls.b();
        }
    }
}
