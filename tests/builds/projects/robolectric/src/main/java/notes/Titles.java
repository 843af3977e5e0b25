package notes;

import android.text.TextUtils;

public class Titles {
    public static String of(String text) {
        return TextUtils.isEmpty(text) ? untitled() : text.split("\n")[0];
    }

    private static String untitled() {
        return "Untitled";
    }
}
