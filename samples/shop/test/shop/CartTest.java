package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class CartTest {
    private final Cart cart = new Cart();

    @Test
    void startsEmpty() {
        assertEquals(0, cart.total());
    }

    @Test
    void addsUp() {
        assertEquals(750, cart.add(new Item("tea", 450)).add(new Item("milk", 300)).total());
    }

    @Test
    void removesByName() {
        cart.add(new Item("tea", 450)).add(new Item("milk", 300)).remove("tea");
        assertEquals(300, cart.total());
    }

    @Test
    void refusesNegativePrices() {
        assertThrows(IllegalArgumentException.class, () -> new Item("tea", -1));
    }
}
