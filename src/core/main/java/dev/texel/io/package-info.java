/** Reads and writes pictures, volumes, colour tables, matrices and vectors. Any number of threads may do so at once. */
package dev.texel.io;
