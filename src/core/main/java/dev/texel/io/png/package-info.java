/** Reads and writes PNG. Not exported. */
package dev.texel.io.png;
