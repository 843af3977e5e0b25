package app;

public final class Ledger {
    private int balance;

    public int book(int cents) {
        try {
            cents = rounded(cents);
        } catch (ArithmeticException e) {
            cents = 0;
        }
        balance += cents;
        return balance;
    }

    public int rounded(int cents) {
        return cents / 5 * 5;
    }

    public static String currency() {
        return "EUR";
    }
}
