package shop;

public final class Till {
    private Till() {}

    public static int sum(int a, int b) {
        return a + b;
    }
}
