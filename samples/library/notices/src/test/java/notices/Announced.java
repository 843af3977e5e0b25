package notices;

import java.lang.reflect.Method;
import org.testng.annotations.BeforeMethod;

public abstract class Announced {
    @BeforeMethod
    public void announce(Method test) {
        System.out.println("started " + getClass().getName() + "#" + test.getName());
    }
}
