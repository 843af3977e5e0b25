package bookings;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;

@Entity
public class Booking {
    @Id @GeneratedValue public Long id;
    public String room;
    public int firstNight;
    public int nights;

    protected Booking() {}

    public Booking(String room, int firstNight, int nights) {
        this.room = room;
        this.firstNight = firstNight;
        this.nights = nights;
    }

    boolean overlaps(Booking other) {
        return firstNight < other.firstNight + other.nights && other.firstNight < firstNight + nights;
    }
}
