package catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Announce.class)
class IsbnTest {
    @ParameterizedTest
    @ValueSource(strings = {"9780000000002", "978-0-00-000001-9"})
    void accepts(String text) {
        assertTrue(Isbn.isValid(text));
    }

    @Test
    void acceptsNoTypo() {
        assertFalse(Isbn.isValid("9780000000003"));
    }

    @Test
    void normalizes() {
        assertEquals("9780", Isbn.normalize("978-0"));
    }
}
