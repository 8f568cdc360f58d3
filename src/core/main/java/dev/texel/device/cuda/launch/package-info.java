/** Loading a program's kernels, choosing their launch shapes, and launching them. */
package dev.texel.device.cuda.launch;
