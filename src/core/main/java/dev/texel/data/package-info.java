/** Images and buffers in off-heap memory, their formats, and the small vectors that their pixels are read into. */
package dev.texel.data;
