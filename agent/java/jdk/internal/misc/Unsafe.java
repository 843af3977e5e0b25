package jdk.internal.misc;

/** Lets the probe compile for Java 8. This copy is not shipped. */
public final class Unsafe {
    private Unsafe() {}

    public static native Unsafe getUnsafe();

    public native long objectFieldOffset(Class<?> type, String name);

    public native long getLong(Object object, long offset);
}
