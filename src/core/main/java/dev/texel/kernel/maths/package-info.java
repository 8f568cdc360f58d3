/**
 * The algorithms of {@link dev.texel.kernel.Maths}. They are inlined into kernels, so they use no tables, and the float
 * ones use no doubles. {@code scripts/maths-coefficients.py} derives their polynomials and constants.
 */
package dev.texel.kernel.maths;
