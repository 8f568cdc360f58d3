/** Reads GIF. Not exported. */
package dev.texel.io.gif;
