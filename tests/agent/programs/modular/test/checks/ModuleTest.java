package checks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import app.Peek;
import org.junit.Test;

public class ModuleTest {
    // path: Peek.module()
    // path: Peek.intoJavaLang()
    @Test
    public void javaLangStaysClosed() throws NoSuchFieldException {
        assertEquals("app", Peek.module());
        assertFalse(Peek.intoJavaLang());
    }
}
