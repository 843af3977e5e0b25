package bookings;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;

public interface Bookings extends JpaRepository<Booking, Long> {
    List<Booking> findByRoom(String room);
}
