package dev.texel.ops;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Image;

/** The filters and borders as textbooks give them, in double precision. It shares no code with the library's. */
record PlainSampler(Image image, Resampling filter, Border border, Double4 fill) {
    Double4 at(double x, double y, double z) {
        Double4 sum = Double4.ZERO;
        for (long k = (long) Math.floor(z) - 1; k <= z + 2; k++) {
            for (long j = (long) Math.floor(y) - 1; j <= y + 2; j++) {
                for (long i = (long) Math.floor(x) - 1; i <= x + 2; i++) {
                    double weight = weight(i - x) * weight(j - y) * weight(k - z);
                    sum = weight == 0 ? sum : sum.plus(pixel(i, j, k).times(weight));
                }
            }
        }
        return sum;
    }

    /**
     * Returns how far the library may be from {@link #at} on noise, in an image whose coordinates stay below 256.
     *
     * <p>The texture unit rounds each axis's fraction by 1/512, and each slice's weights thrice by as much, which moves
     * the result by that share of the spread; in one slice the first of those roundings is exact. A float coordinate errs
     * by at most 4 × 2⁻²⁴ × 256 on each axis, and the unit's own rounding is no more than a store's.
     *
     * <p>Otherwise each of three axes has at most 8 roundings in its weights and sum, and the cubic's weights add up to
     * at most 1.25 in size, so 24 × 1.25³ < 64 roundings bound the arithmetic. A double coordinate errs by less than
     * 16 × 2⁻⁵³ × 256 on each axis, where the slope is less than 1.5 × 1.25² times the spread.
     */
    double bound() {
        Component component = image.format().component();
        double spread = TestImages.spread(component);
        int axes = image.size().dimensions();
        if (filter == Resampling.NEAREST) {
            return 0;
        }
        boolean filteredByHardware = component == Component.FLOAT32
                || component == Component.FLOAT16
                || (component.isScaled() && !component.isSigned());
        if (filter == Resampling.LINEAR && filteredByHardware && border != Border.WRAP) {
            return spread * ((axes == 3 ? 9 : 4) / 512.0 + axes * 0x1p-14) + 2 * TestImages.storeError(component);
        }
        double rounding = component.bytes() <= 2 || component == Component.FLOAT32 ? 0x1p-24 : 0x1p-53;
        return 64 * rounding * TestImages.magnitude(component)
                + axes * 0x1p-41 * 2.4 * spread
                + TestImages.storeError(component);
    }

    private double weight(double offset) {
        double d = Math.abs(offset);
        return switch (filter) {
            case NEAREST -> offset > -0.5 && offset <= 0.5 ? 1 : 0;
            case LINEAR, PRECISE, AREA -> Math.max(1 - d, 0);
            case LANCZOS -> throw new IllegalArgumentException("it has more taps than are visited here");
            case CUBIC ->
                d < 1 ? 1.5 * d * d * d - 2.5 * d * d + 1 : d < 2 ? -0.5 * d * d * d + 2.5 * d * d - 4 * d + 2 : 0;
        };
    }

    private Double4 pixel(long x, long y, long z) {
        int i = inside(x, image.width());
        int j = inside(y, image.height());
        int k = inside(z, image.depth());
        return i < 0 || j < 0 || k < 0 ? fill : image.getDouble4(i, j, k);
    }

    private int inside(long index, int length) {
        long i = index;
        while (i < 0 || i >= length) {
            if (border == Border.CONSTANT) {
                return -1;
            } else if (border == Border.CLAMP) {
                i = i < 0 ? 0 : length - 1;
            } else if (border == Border.WRAP) {
                i += i < 0 ? length : -length;
            } else {
                i = i < 0 ? -1 - i : 2L * length - 1 - i;
            }
        }
        return (int) i;
    }
}
