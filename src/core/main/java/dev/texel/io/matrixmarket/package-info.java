/** Reads matrices and writes vectors in Matrix Market. Not exported. */
package dev.texel.io.matrixmarket;
