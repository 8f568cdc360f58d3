package dev.texel.data.memory;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes the compiler treat a primitive field, or the result of an {@link OnHost} method, as a constant. Branches on
 * it vanish, and another value compiles the kernel again. Fields that hold an enum are always treated so.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Specialized {}
