/** Where a warp takes each pixel from, which part of its source a chunk reads, and which kernel does the work. */
package dev.texel.ops.warp;
