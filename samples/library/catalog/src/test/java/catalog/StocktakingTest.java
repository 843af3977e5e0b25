package catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Announce.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StocktakingTest {
    private static final Shelf SHELF = new Shelf();

    @Test
    @Order(1)
    void fills() {
        SHELF.put("9781");
        assertEquals(1, SHELF.size());
    }

    @Test
    @Order(2)
    void empties() {
        assertTrue(SHELF.take("9781"));
    }
}
