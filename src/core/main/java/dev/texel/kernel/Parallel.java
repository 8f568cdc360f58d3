package dev.texel.kernel;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the counter of a loop whose iterations are independent, in a method that {@link Task#parallel} runs. The
 * annotation is matched by its simple name, so TornadoVM's serves as well.
 *
 * {@snippet :
 * class Kernels {
 *     static void scale(Floats values, int n, float factor) {
 *         for (@Parallel int i = 0; i < n; i++) {
 *             values.set(i, factor * values.get(i));
 *         }
 *     }
 * }
 * }
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
public @interface Parallel {}
