package lending;

import catalog.Shelf;

public final class Desk {
    private final Shelf shelf = new Shelf();

    public boolean lend(String isbn) {
        return shelf.take(isbn);
    }

    public void receive(String isbn) {
        shelf.put(isbn);
    }
}
