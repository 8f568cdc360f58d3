package dev.texel.ops;

/**
 * How a colour between the entries of a cube is found.
 *
 * {@snippet :
 * ColourTable table = ColourTable.of(ColourTable.Stage.of(Image.of(Format.FLOAT4, 33, 33, 33)));
 * Operation graded = Colours.lookUp(Image.of(Format.RGB8, 640, 480), table, Interpolation.TETRAHEDRAL);
 * }
 */
public enum Interpolation {
    /** From the eight entries around it. */
    TRILINEAR,
    /** From four of them. A grey depends on the cube's greys alone, so it gets no tint from their neighbours. */
    TETRAHEDRAL
}
