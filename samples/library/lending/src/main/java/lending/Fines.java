package lending;

public final class Fines {
    private Fines() {}

    public static int cents(int daysLate) {
        return isWaived(daysLate) ? 0 : capped(daysLate * 20);
    }

    public static boolean isWaived(int daysLate) {
        return daysLate <= 2;
    }

    private static int capped(int cents) {
        return Math.min(cents, 500);
    }
}
