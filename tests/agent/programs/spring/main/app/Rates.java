package app;

import org.springframework.stereotype.Component;

@Component
public class Rates {
    public int percent() {
        return 20;
    }
}
