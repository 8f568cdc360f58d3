/** The arithmetic of chunks, their memory and their threads. */
package dev.texel.ops.chunk;
