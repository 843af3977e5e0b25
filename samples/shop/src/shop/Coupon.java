package shop;

public final class Coupon {
    private final int percent;

    public Coupon(int percent) {
        this.percent = percent;
    }

    public int apply(int cents) {
        return cents - cents * percent / 100;
    }
}
