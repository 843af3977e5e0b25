package checks;

import static org.junit.Assert.assertEquals;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockConstruction;
import static org.mockito.Mockito.mockStatic;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.when;

import app.Ledger;
import java.util.HashMap;
import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;
import org.mockito.MockedConstruction;
import org.mockito.MockedStatic;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class LedgerTest {
    // path: Ledger.<init>()
    // path: Ledger.book(int) > Ledger.rounded(int)
    @Test
    public void aSpyCallsTheRealMethod() {
        assertEquals(10, spy(new Ledger()).book(12));
    }

    // path: Ledger.<init>()
    // path: Ledger.book(int) > Ledger.rounded(int)
    @Test
    public void bPlainInstanceAfterwards() {
        assertEquals(10, new Ledger().book(12));
    }

    // path: Ledger.<init>()
    // path: Ledger.book(int)
    @Test
    public void stubbedMethodsAreNotCovered() {
        Ledger ledger = spy(new Ledger());
        doReturn(7).when(ledger).rounded(12);
        assertEquals(7, ledger.book(12));
    }

    // no paths
    @Test
    public void staticAndConstructionMocks() {
        try (MockedStatic<Ledger> statics = mockStatic(Ledger.class);
                MockedConstruction<Ledger> made = mockConstruction(Ledger.class)) {
            statics.when(Ledger::currency).thenReturn("CHF");
            assertEquals("CHF", Ledger.currency());
            assertEquals(0, new Ledger().book(12));
            assertEquals(1, made.constructed().size());
        }
    }

    // path: Ledger.currency()
    @Test
    public void jdkClassesMocked() throws InterruptedException {
        HashMap<?, ?> map = mock(HashMap.class);
        when(map.size()).thenReturn(3);
        assertEquals(3, map.size());
        Thread thread = new Thread(Ledger::currency);
        thread.start();
        thread.join();
    }
}
