package tolls;

import jakarta.enterprise.context.ApplicationScoped;
import org.eclipse.microprofile.config.inject.ConfigProperty;

@ApplicationScoped
public class Tolls {
    @ConfigProperty(name = "tolls.night", defaultValue = "false")
    boolean night;

    public int charge(int axles) {
        return axles * Rates.perAxle(night);
    }

    public int refund(int axles) {
        return -charge(axles);
    }
}
