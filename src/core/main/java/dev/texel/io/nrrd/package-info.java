/** Reads and writes NRRD. Not exported. */
package dev.texel.io.nrrd;
