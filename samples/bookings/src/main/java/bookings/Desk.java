package bookings;

import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.web.server.ResponseStatusException;

@Service
public class Desk {
    private final Bookings bookings;

    public Desk(Bookings bookings) {
        this.bookings = bookings;
    }

    public List<Booking> of(String room) {
        return bookings.findByRoom(room);
    }

    public Booking book(Booking wanted) {
        if (of(wanted.room).stream().anyMatch(wanted::overlaps)) {
            throw new ResponseStatusException(HttpStatus.CONFLICT);
        }
        return bookings.save(wanted);
    }
}
