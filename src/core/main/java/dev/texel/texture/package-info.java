/** Samplers, and the textures through which kernels read images and buffers. */
package dev.texel.texture;
