package lending;

import junit.framework.TestCase;

public class OldFinesTest extends TestCase {
    @Override
    protected void setUp() {
        System.out.println("started " + getClass().getName() + "#" + getName());
    }

    public void testCap() {
        assertEquals(500, Fines.cents(90));
    }

    public void testGrace() {
        assertEquals(0, Fines.cents(2));
    }

    public void testRate() {
        assertEquals(60, Fines.cents(3));
    }
}
