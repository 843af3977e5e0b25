package app;

public final class Codec {
    static {
        System.loadLibrary("codec");
    }

    public native int decode(int route);

    public static native double mix(byte b, char c, short s, long l, float f, double d, boolean z, int[] a);

    int emit(int value) {
        if (value < 0) {
            throw new IllegalArgumentException("negative");
        }
        return value + 1;
    }

    public static void after() {}
}
