/** NVIDIA's GPUs, through the CUDA driver API. Not exported. */
package dev.texel.device.cuda;
