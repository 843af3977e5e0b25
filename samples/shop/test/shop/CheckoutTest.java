package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckoutTest {
    private final Bank bank = new Bank();
    private final Checkout checkout = new Checkout(bank);
    private final Cart cart = new Cart().add(new Item("tea", 400));

    @Test
    void charges() {
        checkout.pay(cart);
        assertEquals(400, bank.balance());
    }

    @Test
    void chargesEachOrder() {
        for (int order = 0; order < 5; order++) {
            checkout.pay(cart);
        }
        assertEquals(2000, bank.balance());
    }

    @Test
    void takesACoupon() {
        checkout.pay(cart, new Coupon(25));
        assertEquals(300, bank.balance());
    }

    @ParameterizedTest
    @CsvSource({"0, 400", "10, 360", "50, 200", "100, 0"})
    void takesAnyCoupon(int percent, int expected) {
        checkout.pay(cart, new Coupon(percent));
        assertEquals(expected, bank.balance());
    }

    @Test
    void refunds() {
        checkout.pay(cart);
        checkout.cancel(cart);
        assertEquals(0, bank.balance());
    }
}
