package shop;

public final class Checkout {
    private final Bank bank;

    public Checkout(Bank bank) {
        this.bank = bank;
    }

    public void pay(Cart cart) {
        bank.charge(cart.total());
    }

    public void pay(Cart cart, Coupon coupon) {
        bank.charge(coupon.apply(cart.total()));
    }

    public void cancel(Cart cart) {
        bank.refund(cart.total());
    }
}
