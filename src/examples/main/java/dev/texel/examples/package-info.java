/** Numbered programs that show one idea each. {@code scripts/example N} runs one. */
@NullMarked
package dev.texel.examples;

import org.jspecify.annotations.NullMarked;
