package app;

import java.util.ArrayList;
import java.util.List;

public class Shop {
    static final List<Integer> SOLD = new ArrayList<>();
    static final int PRICE = Tax.RATE + base();

    static class Tax {
        static final int RATE = base();
    }

    static int base() {
        return 2;
    }

    public static int sell(int count) {
        SOLD.add(count);
        return count == 0 ? 0 : PRICE + sell(count - 1);
    }
}
