package dev.texel.ops.filter;

import static dev.texel.ops.filter.Rounding.quotient;

import dev.texel.data.Bits4;
import dev.texel.data.Double4;
import dev.texel.data.Int4;

/** An exact sum of pixels of 8 or 16 bits. */
record LongSum(long x, long y, long z, long w) {
    static final LongSum ZERO = new LongSum(0, 0, 0, 0);

    static LongSum all(long value) {
        return new LongSum(value, value, value, value);
    }

    /** Returns the sum that a pixel of int64 holds. */
    static LongSum of(Bits4 stored) {
        return new LongSum(stored.x(), stored.y(), stored.z(), stored.w());
    }

    static LongSum of(Int4 pixel) {
        return new LongSum(pixel.x(), pixel.y(), pixel.z(), pixel.w());
    }

    /** Returns a pixel whose colour is multiplied by its opacity, if it has a channel for that. */
    static LongSum premultiplied(Int4 pixel, AlphaChannel alphaChannel) {
        long opacity = alphaChannel == AlphaChannel.SECOND ? pixel.y() : pixel.w();
        return switch (alphaChannel) {
            case NONE -> of(pixel);
            case SECOND -> new LongSum(pixel.x() * opacity, opacity, 0, 0);
            case FOURTH -> new LongSum(pixel.x() * opacity, pixel.y() * opacity, pixel.z() * opacity, opacity);
        };
    }

    Double4 inDoubles() {
        return new Double4((double) x, (double) y, (double) z, (double) w);
    }

    LongSum plus(int weight, LongSum term) {
        return new LongSum(x + weight * term.x, y + weight * term.y, z + weight * term.z, w + weight * term.w);
    }

    /** Divides each channel, with {@link Rounding}. */
    Int4 dividedBy(long divisor) {
        return new Int4(quotient(x, divisor), quotient(y, divisor), quotient(z, divisor), quotient(w, divisor));
    }
}
