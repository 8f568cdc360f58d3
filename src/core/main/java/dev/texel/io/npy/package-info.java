/** Reads and writes NumPy's arrays as images, matrices and vectors. Not exported. */
package dev.texel.io.npy;
