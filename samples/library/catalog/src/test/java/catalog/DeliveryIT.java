package catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Announce.class)
class DeliveryIT {
    @Test
    void shelvesValidBooks() {
        Shelf shelf = new Shelf();
        Stream.of("9780000000002", "torn label").filter(Isbn::isValid).forEach(shelf::put);
        assertEquals(1, shelf.size());
    }
}
