/** Images and buffers in a GPU's linear memory, and their transfers. */
package dev.texel.device.cuda.memory;
