package notes;

import android.app.Activity;
import android.os.Bundle;

public class NoteActivity extends Activity {
    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        setTitle(Titles.of(getIntent().getStringExtra("text")));
    }
}
