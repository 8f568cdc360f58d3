/** Reads BMP. Not exported. */
package dev.texel.io.bmp;
