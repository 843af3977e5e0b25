package app;

/** Compiled for Java 8, this has a bridge method and accessors. */
public final class Box implements Comparable<Box> {
    private int size;

    private Box(int size) {
        this.size = size;
    }

    @Override
    public int compareTo(Box other) {
        return size - other.size;
    }

    private void grow() {
        size++;
    }

    public static final class Maker {
        public static Box make() {
            Box box = new Box(1);
            box.grow();
            return box;
        }
    }
}
