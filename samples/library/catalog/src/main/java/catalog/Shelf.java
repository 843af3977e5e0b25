package catalog;

import java.util.HashSet;
import java.util.Set;

public final class Shelf {
    private final Set<String> books = new HashSet<>();

    public void put(String isbn) {
        books.add(Isbn.normalize(isbn));
    }

    public boolean take(String isbn) {
        return books.remove(Isbn.normalize(isbn));
    }

    public int size() {
        return books.size();
    }
}
