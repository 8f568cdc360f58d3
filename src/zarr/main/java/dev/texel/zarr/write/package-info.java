/** Writes OME-Zarr, in units that any process may compute. */
package dev.texel.zarr.write;
