package dev.texel.ops.warp;

import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.filter.Point;

/** Where a warp takes each pixel from. */
public sealed interface InverseMap permits ProjectiveMatrix, LensDistortion, CoordinateImages {
    /** Up to here a float is fine enough that mirroring it errs by less than a pixel. */
    float FAR_TEXEL = 0x1p22f;

    /** Returns the mapping in double precision, with pixel centres on integers. */
    CoordinateFunction coordinates(Chunk chunk, Dimensionality dimensionality);

    /** Returns the mapping for the texture unit: its coordinates are floats, and pixel centres lie on halves. */
    default CoordinateFunction texelCoordinates(Chunk chunk, Dimensionality dimensionality) {
        CoordinateFunction coordinates = coordinates(chunk, dimensionality);
        return (x, y, z) -> {
            Point point = coordinates.at(x, y, z);
            return new Point(texel((float) point.x()), texel((float) point.y()), 0);
        };
    }

    /** NaN counts as far before the image, where the texture unit would take it for 0. */
    private static float texel(float coordinate) {
        float above = coordinate >= -FAR_TEXEL ? coordinate : -FAR_TEXEL;
        return (above < FAR_TEXEL ? above : FAR_TEXEL) + 0.5f;
    }
}
