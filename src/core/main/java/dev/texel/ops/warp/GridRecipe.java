package dev.texel.ops.warp;

/** What a warp's grid is made from, where a later option makes it anew. */
public sealed interface GridRecipe permits LightSheet, WorldGrid {
    SamplingGrid grid();
}
