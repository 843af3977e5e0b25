package shop;

import org.junit.jupiter.api.Test;

class CartTest {
    @Test void tax() { Cart.tax(); }

    @Test void count() { Cart.count(); }
}
