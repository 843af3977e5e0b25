package bookings;

import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class BookingController {
    private final Desk desk;

    public BookingController(Desk desk) {
        this.desk = desk;
    }

    @GetMapping("/rooms/{room}")
    List<Booking> list(@PathVariable String room) {
        return desk.of(room);
    }

    @PostMapping("/bookings")
    Booking book(@RequestBody Booking wanted) {
        return desk.book(wanted);
    }
}
