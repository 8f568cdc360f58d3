package dev.texel.ops.filter;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Int4;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** The channel, if any, by which a pixel's colour must be weighted when it is blended with others. */
public enum AlphaChannel {
    NONE,
    SECOND,
    FOURTH;

    public static AlphaChannel of(Format format, Alpha alpha) {
        return alpha == Alpha.STRAIGHT ? stored(format, alpha) : NONE;
    }

    /** Returns the channel that holds opacity, even if the colour has been weighted already. */
    public static AlphaChannel stored(Format format, Alpha alpha) {
        if (alpha == Alpha.NONE) {
            return NONE;
        }
        return switch (format.channels()) {
            case 2 -> SECOND;
            case 4 -> FOURTH;
            default -> NONE;
        };
    }

    /**
     * Multiplies the colour by the opacity. Nothing is rounded to the pixel's type, so faint pixels keep their colour.
     */
    public Double4 premultiply(Double4 pixel, Precision precision) {
        return zeroIf(precision.isZero(opacity(pixel)), recoloured(pixel, precision::times), precision);
    }

    /** Does the same for a finite colour, which an opacity of 0 hides without a test. */
    Float4 premultiply(Float4 pixel) {
        return Precision.narrowed(recoloured(Precision.widened(pixel), Precision.SINGLE::times));
    }

    /** Does the same for integers of up to 16 bits. Those of 16 may overflow. */
    Int4 premultiply(Int4 pixel) {
        return switch (this) {
            case NONE -> pixel;
            case SECOND -> new Int4(pixel.x() * pixel.y(), pixel.y(), 0, 0);
            case FOURTH -> new Int4(pixel.x() * pixel.w(), pixel.y() * pixel.w(), pixel.z() * pixel.w(), pixel.w());
        };
    }

    /** Returns a bound on the size of what that gives. */
    double largestProduct(Component type) {
        double largest = Math.scalb(1.0, Byte.SIZE * type.bytes()) - 1;
        return this == NONE ? largest : largest * largest;
    }

    /** Undoes {@link #premultiply}. Where nothing is visible, the colour is 0. */
    Double4 restore(Double4 pixel, Precision precision) {
        boolean hidden = precision.isZero(opacity(pixel)) || precision.isLess(opacity(pixel), 0);
        return zeroIf(hidden, recoloured(pixel, precision::divide), precision);
    }

    /** Returns the mean of premultiplied pixels, from their sum and the sum of their weights. */
    public Double4 mean(Double4 sum, double weight) {
        Double4 mean = new Double4(sum.x() / weight, sum.y() / weight, sum.z() / weight, sum.w() / weight);
        return restore(mean, Precision.DOUBLE);
    }

    /** Returns the same in floats. */
    Double4 mean(Float4 sum, float weight) {
        Float4 mean = new Float4(sum.x() / weight, sum.y() / weight, sum.z() / weight, sum.w() / weight);
        return restore(Precision.widened(mean), Precision.SINGLE);
    }

    /** Returns the same for an exact sum, rounded once. */
    Int4 mean(LongSum sum, long weight) {
        if (this == NONE) {
            return sum.dividedBy(weight);
        }
        long opacity = this == SECOND ? sum.y() : sum.w();
        Int4 colour = sum.dividedBy(Math.max(opacity, 1));
        int alpha = Rounding.quotient(opacity, weight);
        Int4 visible = this == SECOND
                ? new Int4(colour.x(), alpha, 0, 0)
                : new Int4(colour.x(), colour.y(), colour.z(), alpha);
        return opacity > 0 ? visible : Int4.ZERO;
    }

    /** Changes the opacity alone. */
    public Double4 changed(Double4 pixel, DoubleUnaryOperator change) {
        return switch (this) {
            case NONE -> pixel;
            case SECOND -> new Double4(pixel.x(), change.applyAsDouble(pixel.y()), 0, 0);
            case FOURTH -> new Double4(pixel.x(), pixel.y(), pixel.z(), change.applyAsDouble(pixel.w()));
        };
    }

    /** Changes each colour in one way, and the opacity in another. */
    public Double4 mapped(Double4 pixel, DoubleUnaryOperator colour, DoubleUnaryOperator opacity) {
        return new Double4(
                colour.applyAsDouble(pixel.x()),
                (this == SECOND ? opacity : colour).applyAsDouble(pixel.y()),
                colour.applyAsDouble(pixel.z()),
                (this == FOURTH ? opacity : colour).applyAsDouble(pixel.w()));
    }

    private Double4 recoloured(Double4 pixel, DoubleBinaryOperator byAlpha) {
        if (this == NONE) {
            return pixel;
        }
        double alpha = opacity(pixel);
        double first = byAlpha.applyAsDouble(pixel.x(), alpha);
        return this == SECOND
                ? new Double4(first, alpha, 0, 0)
                : new Double4(
                        first, byAlpha.applyAsDouble(pixel.y(), alpha), byAlpha.applyAsDouble(pixel.z(), alpha), alpha);
    }

    private Double4 zeroIf(boolean hidden, Double4 pixel, Precision precision) {
        return this == NONE ? pixel : precision.choose(hidden, Double4.ZERO, pixel);
    }

    /** Returns a pixel's opacity, if there is a channel for it. */
    public double opacity(Double4 pixel) {
        return this == SECOND ? pixel.y() : pixel.w();
    }
}
