package notices;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertNull;

import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

public class OutboxTest extends Announced {
    private Outbox outbox;

    @BeforeClass
    public void open() {
        outbox = new Outbox();
    }

    @Test
    public void queues() {
        assertNull(outbox.send());
        outbox.remind(1);
    }

    @Test(dependsOnMethods = "queues")
    public void delivers() {
        assertEquals(outbox.send(), "Please return 1 book");
    }
}
