package catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Announce.class)
class ShelfTest {
    private final Shelf shelf = new Shelf();

    @Test
    void startsEmpty() {
        assertEquals(0, shelf.size());
    }

    @Nested
    class Stocked {
        @BeforeEach
        void stock() {
            shelf.put("978-1");
        }

        @Test
        void givesItsBook() {
            assertTrue(shelf.take("9781"));
        }

        @Test
        void givesNoOther() {
            assertFalse(shelf.take("9782"));
        }
    }
}
