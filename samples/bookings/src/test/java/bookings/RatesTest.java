package bookings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class RatesTest {
    @Test
    void oneNight() {
        assertEquals(80, Rates.price(1));
    }

    @Test
    void aWeek() {
        assertEquals(480, Rates.price(7));
    }

    @Test
    void noNight() {
        assertThrows(IllegalArgumentException.class, () -> Rates.price(0));
    }
}
