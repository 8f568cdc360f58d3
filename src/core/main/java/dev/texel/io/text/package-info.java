/** Reads vectors from plain text. Not exported. */
package dev.texel.io.text;
