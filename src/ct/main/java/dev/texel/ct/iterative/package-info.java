/** The steps of the iterative methods, as tasks. Their vectors and scalars stay on the device. */
package dev.texel.ct.iterative;
