package notices;

public final class Reminder {
    private Reminder() {}

    public static String text(int books) {
        return "Please return " + count(books);
    }

    public static String count(int books) {
        return books == 1 ? "1 book" : books + " books";
    }
}
