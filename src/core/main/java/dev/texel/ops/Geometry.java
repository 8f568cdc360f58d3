package dev.texel.ops;

/** Where a warp takes each pixel from. */
sealed interface Geometry permits Projection, Lens, Maps {
    /** Up to here a float is fine enough that mirroring it errs by less than a pixel. */
    float FAR_TEXEL = 0x1p22f;

    /** Returns the mapping in double precision, with pixel centres on integers. */
    Mapping mapping(Tile tile, Rank rank);

    /** Returns the mapping for the texture unit: its coordinates are floats, and pixel centres lie on halves. */
    default Mapping texelMapping(Tile tile, Rank rank) {
        Mapping mapping = mapping(tile, rank);
        return (x, y, z) -> {
            Point point = mapping.at(x, y, z);
            return new Point(texel((float) point.x()), texel((float) point.y()), 0);
        };
    }

    /** NaN counts as far before the image, where the texture unit would take it for 0. */
    private static float texel(float coordinate) {
        float above = coordinate >= -FAR_TEXEL ? coordinate : -FAR_TEXEL;
        return (above < FAR_TEXEL ? above : FAR_TEXEL) + 0.5f;
    }
}
