/** The {@code cpu} device: compiled kernels as generated JVM classes, in tiles, on all cores. Not exported. */
package dev.texel.device.cpu;
