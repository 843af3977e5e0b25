package bookings;

public final class Rates {
    private Rates() {}

    /** Every seventh night is free. */
    public static int price(int nights) {
        if (nights < 1) {
            throw new IllegalArgumentException("a stay has at least one night");
        }
        return 80 * (nights - nights / 7);
    }
}
