package bookings;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.orm.jpa.DataJpaTest;

@DataJpaTest
class StoredDeskTest {
    @Autowired Bookings bookings;

    @Test
    void booksBackToBack() {
        Desk desk = new Desk(bookings);
        desk.book(new Booking("blue", 1, 2));
        desk.book(new Booking("blue", 3, 2));
        assertEquals(2, desk.of("blue").size());
    }
}
