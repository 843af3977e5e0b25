package tolls;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class RatesTest {
    @Test
    void areLowerAtNight() {
        System.out.println("started tolls.RatesTest#areLowerAtNight");
        assertEquals(2, Rates.perAxle(true));
    }
}
