package bookings;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.junit.jupiter.api.Test;

class BookingJsonTest {
    private final ObjectMapper mapper = new ObjectMapper();

    @Test
    void writes() throws Exception {
        assertEquals(2, mapper.valueToTree(new Booking("blue", 1, 2)).get("nights").asInt());
    }

    @Test
    void reads() throws Exception {
        assertEquals("blue", mapper.readValue("{\"room\": \"blue\"}", Booking.class).room);
    }
}
