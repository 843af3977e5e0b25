package app;

import java.util.List;

public final class Calls {
    private Calls() {}

    public static void a() {}

    public static void b() {}

    public static void c() {}

    public static void maybe(boolean deeper) {
        if (deeper) {
            a();
        }
    }

    public static void both() {
        a();
        b();
    }

    public static void around(Runnable callback) {
        callback.run();
        b();
    }

    public static void f(int depth) {
        if (depth > 0) {
            g(depth - 1);
        } else {
            h();
        }
    }

    static void g(int depth) {
        f(depth);
    }

    static void h() {}

    public static int down(int depth) {
        return depth == 0 ? 0 : 1 + down(depth - 1);
    }

    public static void eachOf(List<String> words) {
        words.forEach(word -> a());
        words.forEach(word -> b());
    }

    public static long choose(long wide, int key, double[][] grid) {
        switch (key) {
            case 1:
                a();
                return wide;
            case 2:
                b();
                break;
            case 3:
                return 3;
            default:
        }
        switch (key) {
            case 2:
                c();
                return grid.length;
            case 1000:
                return 0;
            default:
                return -1;
        }
    }

    public static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
