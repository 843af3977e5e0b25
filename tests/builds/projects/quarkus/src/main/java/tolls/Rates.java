package tolls;

public class Rates {
    public static int perAxle(boolean night) {
        return night ? 2 : 3;
    }
}
