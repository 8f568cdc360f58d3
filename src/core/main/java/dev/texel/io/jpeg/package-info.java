/** Reads and writes JPEG. Not exported. */
package dev.texel.io.jpeg;
