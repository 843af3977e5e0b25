package notes;

import static org.junit.Assert.assertEquals;

import android.content.Intent;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.annotation.Config;

@RunWith(RobolectricTestRunner.class)
@Config(sdk = 35)
public class NoteActivityTest {
    private static CharSequence titleFor(String text) {
        Intent intent = new Intent().putExtra("text", text);
        return Robolectric.buildActivity(NoteActivity.class, intent).create().get().getTitle();
    }

    @Test
    public void showsOneLine() {
        System.out.println("started notes.NoteActivityTest#showsOneLine");
        assertEquals("milk", titleFor("milk"));
    }

    @Test
    public void showsTheFirstLine() {
        System.out.println("started notes.NoteActivityTest#showsTheFirstLine");
        assertEquals("milk", titleFor("milk\neggs"));
    }

    @Test
    public void namesAnEmptyNote() {
        System.out.println("started notes.NoteActivityTest#namesAnEmptyNote");
        assertEquals("Untitled", titleFor(""));
    }
}
