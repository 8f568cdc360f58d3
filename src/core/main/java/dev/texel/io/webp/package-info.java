/** Reads WebP. Not exported. */
package dev.texel.io.webp;
