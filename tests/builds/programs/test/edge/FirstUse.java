package edge;

import org.junit.Test;

/** Whichever test comes first fills a cache. */
public class FirstUse {
    private static boolean warm;

    private static void use() throws InterruptedException {
        Thread.sleep(warm ? 0 : 600);
        warm = true;
        Log.row();
    }

    @Test
    public void a() throws InterruptedException {
        use();
    }

    @Test
    public void b() throws InterruptedException {
        use();
    }
}
