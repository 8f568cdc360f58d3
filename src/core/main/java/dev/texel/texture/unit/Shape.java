package dev.texel.texture.unit;

/** How a texture's memory is indexed. Each constant gives the width, height and depth of that memory. */
public enum Shape {
    /** (length, 1, 1), read by an integer index with no filter. */
    LINEAR(1),
    /** (width, 1, 1). */
    PLAIN_1D(1),
    /** (width, height, 1). */
    PLAIN_2D(2),
    /** (width, height, depth). */
    PLAIN_3D(3),
    /** (width, layers, 1). */
    LAYERED_1D(1),
    /** (width, height, layers). */
    LAYERED_2D(2),
    /** (side, side, 6). */
    CUBE(3),
    /** (side, side, 6 × layers). */
    LAYERED_CUBE(3);

    private final int coordinates;

    Shape(int coordinates) {
        this.coordinates = coordinates;
    }

    /** Returns how many of x, y and z a fetch uses. */
    public int coordinates() {
        return coordinates;
    }

    public boolean isLayered() {
        return this == LAYERED_1D || this == LAYERED_2D || this == LAYERED_CUBE;
    }

    public boolean isCube() {
        return this == CUBE || this == LAYERED_CUBE;
    }
}
