package dev.texel.ops.warp;

import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;

/** The map from each pixel of a warp's result back to its place in the source. */
public sealed interface InverseMap permits ProjectiveMatrix, LensDistortion, CoordinateImages, Displacement {
    /** Returns the coordinates in double precision, with pixel centres on integers. */
    CoordinateFunction coordinates(Chunk chunk, Dimensionality dimensionality);

    /** Returns the coordinates {@linkplain CoordinateFunction#inTexels for the texture unit}. */
    default CoordinateFunction texelCoordinates(Chunk chunk, Dimensionality dimensionality) {
        return coordinates(chunk, dimensionality).inTexels();
    }
}
