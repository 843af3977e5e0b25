package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.doReturn;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.bean.override.mockito.MockitoSpyBean;

@SpringBootTest
class PricesTest {
    @Autowired private Prices prices;
    @MockitoSpyBean private Rates rates;

    /** Otherwise the first test would start the context, and have the beans' constructors as its paths. */
    @BeforeAll
    static void start(@Autowired Prices started) {}

    // path: Prices.gross(int) > Rates.percent()
    @Test
    void throughAProxyAndASpy() {
        assertEquals(120, prices.gross(100));
    }

    // path: Prices.gross(int)
    @Test
    void withAStub() {
        doReturn(50).when(rates).percent();
        assertEquals(300, prices.gross(200));
    }
}
