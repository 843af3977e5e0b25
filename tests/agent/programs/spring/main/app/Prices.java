package app;

import org.springframework.cache.annotation.Cacheable;
import org.springframework.stereotype.Service;

/** Spring wraps this in a generated subclass. */
@Service
public class Prices {
    private final Rates rates;

    public Prices(Rates rates) {
        this.rates = rates;
    }

    @Cacheable("gross")
    public int gross(int net) {
        return net + net * rates.percent() / 100;
    }
}
