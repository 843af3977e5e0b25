package jdk.internal.vm.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Lets the probe compile for Java 8. HotSpot knows the annotation by its name; this copy is not shipped. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Stable {}
