package notes;

import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.ParameterizedRobolectricTestRunner;
import org.robolectric.annotation.Config;

@RunWith(ParameterizedRobolectricTestRunner.class)
@Config(sdk = 35)
public class TitlesTest {
    @ParameterizedRobolectricTestRunner.Parameters
    public static List<Object[]> texts() {
        return List.of(new Object[] {"tea"}, new Object[] {"tea\nrice"});
    }

    private final String text;

    public TitlesTest(String text) {
        this.text = text;
    }

    @Test
    public void takesTheFirstLine() {
        System.out.println("started notes.TitlesTest#takesTheFirstLine");
        assertEquals("tea", Titles.of(text));
    }
}
