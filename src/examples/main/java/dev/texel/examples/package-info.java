/** Numbered programs that show one idea each. {@code scripts/example N} runs one. */
package dev.texel.examples;
