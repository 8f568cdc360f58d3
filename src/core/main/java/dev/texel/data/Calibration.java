package dev.texel.data;

/**
 * The line that takes stored numbers to the values that they stand for, as NIfTI's slope and intercept do.
 *
 * {@snippet :
 * double hounsfield = new Calibration(1, -1024).value(1024); // 0
 * }
 *
 * @param scale the value of one step
 * @param offset the value of a stored 0
 */
public record Calibration(double scale, double offset) {
    /** That of numbers which are their own values. */
    public static final Calibration NONE = new Calibration(1, 0);

    /** Throws {@link IllegalArgumentException} unless both are finite, and the scale is not 0. */
    public Calibration {
        if (scale == 0 || !Double.isFinite(scale) || !Double.isFinite(offset)) {
            throw new IllegalArgumentException(
                    "a calibration has a finite offset and a finite scale that is not 0, not %s and %s"
                            .formatted(offset, scale));
        }
        offset += 0.0; // so that -0 equals 0
    }

    /** Returns the value that a stored number stands for. */
    public double value(double stored) {
        return stored * scale + offset;
    }

    /** Returns the number that stands for a value, not yet rounded. */
    public double stored(double value) {
        return (value - offset) / scale;
    }
}
