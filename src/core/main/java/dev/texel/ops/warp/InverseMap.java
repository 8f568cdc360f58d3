package dev.texel.ops.warp;

import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.filter.Point;

/** The map from each pixel of a warp's result back to its place in the source. */
public sealed interface InverseMap permits ProjectiveMatrix, LensDistortion, CoordinateImages {
    /** The limit of texel coordinates. Up to it, mirroring a float errs by less than a pixel. */
    float FAR_TEXEL = 0x1p22f;

    /** Returns the coordinates in double precision, with pixel centres on integers. */
    CoordinateFunction coordinates(Chunk chunk, Dimensionality dimensionality);

    /** Returns the coordinates for the texture unit: they are floats, and pixel centres lie on halves. */
    default CoordinateFunction texelCoordinates(Chunk chunk, Dimensionality dimensionality) {
        CoordinateFunction coordinates = coordinates(chunk, dimensionality);
        return (x, y, z) -> {
            Point point = coordinates.at(x, y, z);
            return new Point(texel((float) point.x()), texel((float) point.y()), 0);
        };
    }

    /**
     * Limits a coordinate and adds the half. NaN goes far before the image, since the texture unit would read it as 0.
     */
    private static float texel(float coordinate) {
        float above = coordinate >= -FAR_TEXEL ? coordinate : -FAR_TEXEL;
        return (above < FAR_TEXEL ? above : FAR_TEXEL) + 0.5f;
    }
}
