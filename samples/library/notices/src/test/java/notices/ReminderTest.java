package notices;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class ReminderTest extends Announced {
    @DataProvider
    public Object[][] amounts() {
        return new Object[][] {{1, "1 book"}, {3, "3 books"}};
    }

    @Test(dataProvider = "amounts")
    public void counts(int books, String words) {
        assertEquals(Reminder.count(books), words);
    }

    @Test
    public void asksForOne() {
        assertEquals(Reminder.text(1), "Please return 1 book");
    }

    @Test
    public void asksForTwo() {
        assertEquals(Reminder.text(2), "Please return 2 books");
    }
}
