package bookings;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class PriceController {
    @GetMapping("/price")
    String price(@RequestParam int nights) {
        return Rates.price(nights) + " EUR";
    }
}
