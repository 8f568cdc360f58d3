/** Reads and writes NIfTI-1 and NIfTI-2. Not exported. */
package dev.texel.io.nifti;
