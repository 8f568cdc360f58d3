/** Packs and unpacks a chunk's bytes. */
package dev.texel.zarr.codec;
