package shop;

public class Cart {
    public static int tax() { return 1; }

    public static int count() { return 0; }
}
