/** Gives the stores to {@link dev.texel.io.Images}. */
package dev.texel.zarr.service;
