/** Zarr's arrays, of versions 2 and 3. Nothing here knows what an axis means. */
package dev.texel.zarr.array;
