package bookings;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.orm.jpa.DataJpaTest;

@DataJpaTest
class BookingsTest {
    @Autowired Bookings bookings;

    @Test
    void findsByRoom() {
        bookings.saveAll(List.of(new Booking("blue", 1, 2), new Booking("red", 1, 2)));
        assertEquals(1, bookings.findByRoom("blue").size());
    }

    @Test
    void startsEmpty() {
        assertEquals(0, bookings.count());
    }
}
