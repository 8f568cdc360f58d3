/** The layouts and kernels of matrix-vector products and of conjugate gradients. */
package dev.texel.ops.linalg;
