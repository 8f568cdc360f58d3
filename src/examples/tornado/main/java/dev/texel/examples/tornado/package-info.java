/** The jobs that {@code scripts/tornado-run} starts. They are examples to copy, and no part of the API. */
@NullMarked
package dev.texel.examples.tornado;

import org.jspecify.annotations.NullMarked;
