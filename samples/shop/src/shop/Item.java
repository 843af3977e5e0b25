package shop;

/** Something on sale, priced in cents. */
public final class Item {
    private final String name;
    private final int cents;

    public Item(String name, int cents) {
        if (cents < 0) {
            throw new IllegalArgumentException("negative price for " + name);
        }
        this.name = name;
        this.cents = cents;
    }

    public String name() {
        return name;
    }

    public int cents() {
        return cents;
    }
}
