/** Reads a store as a dataset: its axes, levels, series and what OME's metadata says of them. */
package dev.texel.zarr.ome;
