package dev.texel.zarr.ome;

import dev.texel.data.Metadata;

/** Something in a store that no result has, and of which writing one warns. */
record LeftBehind(String name) implements Metadata {}
