package bookings;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.web.server.ResponseStatusException;

class DeskTest {
    private final Bookings bookings = mock(Bookings.class);
    private final Desk desk = new Desk(bookings);
    private final Booking wanted = new Booking("blue", 3, 2);

    @Test
    void savesAFreeRoom() {
        desk.book(wanted);
        verify(bookings).save(wanted);
    }

    @Test
    void refusesATakenRoom() {
        when(bookings.findByRoom("blue")).thenReturn(List.of(new Booking("blue", 4, 1)));
        assertThrows(ResponseStatusException.class, () -> desk.book(wanted));
    }
}
