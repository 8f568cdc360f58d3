/**
 * NVIDIA's GPUs, through the CUDA driver API. Not exported. Each subpackage uses only those before it: {@code driver},
 * {@code memory}, {@code texture}, {@code launch}.
 */
package dev.texel.device.cuda;
