package dev.texel.ops.colour;

import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.kernel.Kernel;

/** Scales and shifts a stored number. It spares a GPU the doubles wherever the result is stored the same without them. */
@FunctionalInterface
interface Line extends Kernel {
    double at(double stored);

    /** Returns the line for numbers of one type, whose results are then stored in another. */
    static Line of(Calibration line, Component from, Component to) {
        double scale = line.scale();
        double offset = line.offset();
        if (line.equals(Calibration.NONE)) {
            return from.isScaled() ? stored -> (float) stored : stored -> stored;
        }
        float high = (float) scale;
        float low = (float) (scale - high);
        if (from.isScaled() && floatsServe(scale, offset, from, to)) {
            float shift = (float) offset;
            return stored -> Math.fma((float) stored, high, Math.fma((float) stored, low, shift));
        }
        boolean plainGain = offset == 0 && Math.abs(Math.getExponent(scale)) < 64;
        if (plainGain && from.bytes() <= 2 && (to == Component.FLOAT16 || (to.isScaled() && scale == high))) {
            return stored -> productRoundedToOdd((float) stored, high, low);
        }
        // This subtracts, since adding an offset of 0 would turn -0 into 0.
        return stored -> stored * scale - (0 - offset);
    }

    /** Multiplies by the sum of two floats, so that a second rounding, to 16 bits, gives what one rounding would. */
    private static float productRoundedToOdd(float number, float high, float low) {
        float product = number * high;
        float error = Math.fma(number, low, Math.fma(number, high, -product));
        float nearest = product + error;
        float rest = error - (nearest - product);
        int towardsZero = Float.floatToRawIntBits(nearest) - ((rest < 0) == (nearest < 0) ? 0 : 1);
        float odd = rest == 0 ? nearest : Float.intBitsToFloat(towardsZero | 1);
        // A product that is -0, infinite or NaN has no error to add.
        return Math.abs(error) > 0 ? odd : product;
    }

    /** Tells whether two floats give the exact result, or the nearest float to it where that decides what is stored. */
    private static boolean floatsServe(double scale, double offset, Component from, Component to) {
        boolean exact = scale == Math.rint(scale)
                && offset == Math.rint(offset)
                && Math.abs(scale) * (from.opaque() + 1) + Math.abs(offset) <= 1 << 24;
        boolean nearest = Math.abs(Math.getExponent(scale)) < 64
                && (offset == 0 || (scale == (float) scale && offset == (float) offset));
        return exact || (nearest && (to == Component.FLOAT32 || to.bytes() == 1));
    }
}
