/** CUDA's texture objects, and the arrays that some of them read. */
package dev.texel.device.cuda.texture;
