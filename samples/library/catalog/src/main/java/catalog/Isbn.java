package catalog;

public final class Isbn {
    private Isbn() {}

    public static boolean isValid(String text) {
        String digits = normalize(text);
        return digits.matches("\\d{13}") && weightedSum(digits) % 10 == 0;
    }

    public static String normalize(String text) {
        return text.replace("-", "");
    }

    private static int weightedSum(String digits) {
        int sum = 0;
        for (int i = 0; i < digits.length(); i++) {
            sum += (digits.charAt(i) - '0') * (i % 2 == 0 ? 1 : 3);
        }
        return sum;
    }
}
