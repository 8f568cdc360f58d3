/** The kernels of forward and back-projection, and the batches in which they run. */
package dev.texel.ct.projector;
