package checks;

import static org.junit.Assert.assertEquals;

import app.Shop;
import java.io.File;
import org.junit.Test;

public class ShopTest {
    @Test
    public void sells() {
        assertEquals(8, Shop.sell(2));
    }

    @Test
    public void sellsOnAnotherThread() throws Exception {
        Thread thread = new Thread(() -> Shop.sell(1));
        thread.start();
        thread.join();
    }

    @Test
    public void fails() {
        assertEquals(Shop.class.getDeclaredFields().length > 0, new File("absent").exists());
    }
}
