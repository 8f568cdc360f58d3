package dev.texel.ops;

/**
 * The filter that gives an image's value between its pixels.
 *
 * {@snippet :
 * Warp blocks = Warp.scale(Image.of(Format.RGB8, 64, 48), 8).withFilter(Resampling.NEAREST);
 * }
 */
public enum Resampling {
    /** A copy of the nearest pixel. Halfway between two, it is the one with the higher index. */
    NEAREST,
    /**
     * Linear, by the texture unit, whose weights are multiples of 1/256. It serves uint8, uint16, float16 and float32.
     * Other types, straight alpha, the wrap border and coordinates past 65,536 get {@link #PRECISE} instead.
     */
    LINEAR,
    /** Linear, with weights as precise as a float, or as a double for float64 and integers of 32 and 64 bits. */
    PRECISE,
    /** Catmull-Rom, over four pixels along each axis. It is sharper than linear, and overshoots at edges. */
    CUBIC,
    /**
     * The mean of the area that the result's pixel covers, along each axis that shrinks, and linear along the others.
     * It serves every matrix, and is the default of one that shrinks by more than 2.
     */
    AREA,
    /**
     * A windowed sinc of three lobes, which widens as much as the warp shrinks. It is the sharpest, and rings at
     * edges. It serves transforms that only scale and shift.
     */
    LANCZOS
}
