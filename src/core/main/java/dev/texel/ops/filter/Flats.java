package dev.texel.ops.filter;

import java.util.Arrays;

/** Rounded weights do not add up to exactly 1, but the mean of a flat region must be its value. */
enum Flats {
    /** A channel whose terms are all equal takes their value. */
    DETECTED,
    SUMMED;

    /** With up to this many weights for each axis, none negative, floats err by less than half a step of 16 bits. */
    private static final int FEW_TAPS = 65;

    /**
     * Returns what a filter needs.
     *
     * @param rounded whether its sums end as integers of up to 16 bits
     */
    static Flats of(AxisWeights weights, boolean rounded) {
        boolean errorIsHidden = rounded
                && weights.rows() == 1
                && weights.taps() <= FEW_TAPS
                && Arrays.stream(weights.row().apply(0)).allMatch(weight -> weight >= 0);
        return weights.averages() && !errorIsHidden ? DETECTED : SUMMED;
    }
}
