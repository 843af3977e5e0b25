package shop;

import java.util.ArrayList;
import java.util.List;

public final class Cart {
    private final List<Item> items = new ArrayList<>();

    public Cart add(Item item) {
        items.add(item);
        return this;
    }

    public void remove(String name) {
        items.removeIf(item -> item.name().equals(name));
    }

    public int total() {
        return items.stream().mapToInt(Item::cents).sum();
    }
}
