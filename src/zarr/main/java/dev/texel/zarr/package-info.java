/** Reads and writes OME-Zarr and plain Zarr arrays. */
package dev.texel.zarr;
