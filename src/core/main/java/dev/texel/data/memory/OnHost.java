package dev.texel.data.memory;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a method out of compiled code: the host calls it before each launch, and the kernel captures the result. It
 * may therefore use any Java, and what it throws stops the launch. It takes at most three arguments, receiver
 * included, each a captured object or a constant.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OnHost {}
