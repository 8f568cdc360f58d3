/** Reads {@code .cube} colour tables. Not exported. */
package dev.texel.io.cube;
