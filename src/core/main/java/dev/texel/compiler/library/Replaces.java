package dev.texel.compiler.library;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that kernels run in the place of a method or field of the same name in another class. It takes
 * the same arguments, after the receiver if there is one.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Replaces {
    /** Returns the class that declares what is replaced. */
    Class<?> value();
}
