package dev.texel.zarr.write;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Border;
import dev.texel.ops.Operation;
import dev.texel.ops.Resampling;
import dev.texel.ops.Transform;
import dev.texel.ops.Warp;

/** Makes each level from the one before it. */
final class Pyramid {
    private Pyramid() {}

    /** Tells whether the numbers are amounts, which have a mean. */
    static boolean blends(Header header) {
        return !header.isIndexed() && !header.holdsLabels();
    }

    /** Returns the pixels of the larger size from which a region of the smaller is made. */
    static Region under(Region region, Size larger, Size smaller) {
        Size step = Level.count(larger, smaller);
        int x = region.x() * step.width();
        int y = region.y() * step.height();
        int z = region.z() * step.depth();
        return new Region(
                x,
                y,
                z,
                (int) Math.min((long) region.width() * step.width(), larger.width() - x),
                (int) Math.min((long) region.height() * step.height(), larger.height() - y),
                (int) Math.min((long) region.depth() * step.depth(), larger.depth() - z));
    }

    /**
     * Returns a source at a size whose sides are each the same, or half as long and rounded up. A last odd pixel counts
     * twice, which leaves it as it is. Types of up to 16 bits need no doubles.
     */
    static Operation halve(Source larger, Size size) {
        Header header = larger.header();
        Component type = header.format().component();
        Size from = header.size();
        Size step = Level.count(from, size);
        if (blends(header) && (header.alpha() == Alpha.STRAIGHT || type == Component.FLOAT16)) {
            return byAreaFilter(larger, size, step);
        }
        int stepX = step.width();
        int stepY = step.height();
        int stepZ = step.depth();
        return Operation.of("pyramid", header.withSize(size), chunk -> {
            Image pixels = chunk.image(larger, chunk.frame(), under(chunk.region(), from, size));
            if (!blends(header)) {
                return (x, y, z) -> pixels.getBits4(x * stepX, y * stepY, z * stepZ);
            } else if (type.isScaled()) {
                return stepZ == 1
                        ? (x, y, z) -> rounded(sum(pixels, 2 * x, 2 * y, z), 2)
                        : (x, y, z) -> rounded(
                                plus(
                                        sum(pixels, 2 * x, 2 * y, 2 * z),
                                        sum(pixels, 2 * x, 2 * y, next(2 * z, pixels.depth()))),
                                3);
            }
            return stepZ == 1
                    ? (x, y, z) -> share(pixels, 2 * x, 2 * y, z, 0.25)
                    : (x, y, z) -> share(pixels, 2 * x, 2 * y, 2 * z, 0.125)
                            .plus(share(pixels, 2 * x, 2 * y, next(2 * z, pixels.depth()), 0.125));
        });
    }

    /** The library's filter weighs colours by their opacity, and sums float16 in floats. It is slower for the rest. */
    private static Operation byAreaFilter(Source larger, Size size, Size step) {
        double z = 1.0 / step.depth();
        Transform shrink = larger.header().size().dimensions() < 3
                ? Transform.affine(0.5, 0, -0.25, 0, 0.5, -0.25)
                : Transform.affine(0.5, 0, 0, -0.25, 0, 0.5, 0, -0.25, 0, 0, z, (z - 1) / 2);
        return Warp.transform(larger, shrink)
                .withSize(size)
                .withFilter(Resampling.AREA)
                .withBorder(Border.CLAMP);
    }

    private static int next(int index, int length) {
        return Math.min(index + 1, length - 1);
    }

    /** Returns the sum of a square of four integers. */
    private static Int4 sum(Image pixels, int x, int y, int z) {
        int right = next(x, pixels.width());
        int below = next(y, pixels.height());
        return plus(
                plus(pixels.getInt4(x, y, z), pixels.getInt4(right, y, z)),
                plus(pixels.getInt4(x, below, z), pixels.getInt4(right, below, z)));
    }

    private static Int4 plus(Int4 a, Int4 b) {
        return new Int4(a.x() + b.x(), a.y() + b.y(), a.z() + b.z(), a.w() + b.w());
    }

    private static Int4 rounded(Int4 sum, int bits) {
        return new Int4(rounded(sum.x(), bits), rounded(sum.y(), bits), rounded(sum.z(), bits), rounded(sum.w(), bits));
    }

    /** Divides by a power of two, with ties to even. */
    private static int rounded(int sum, int bits) {
        return (sum + (1 << (bits - 1)) - 1 + ((sum >> bits) & 1)) >> bits;
    }

    /** Returns a share of the sum of a square of four wide numbers. Each is scaled first, so that the sum cannot overflow. */
    private static Double4 share(Image pixels, int x, int y, int z, double share) {
        int right = next(x, pixels.width());
        int below = next(y, pixels.height());
        Double4 upper = pixels.getDouble4(x, y, z)
                .times(share)
                .plus(pixels.getDouble4(right, y, z).times(share));
        Double4 lower = pixels.getDouble4(x, below, z)
                .times(share)
                .plus(pixels.getDouble4(right, below, z).times(share));
        return upper.plus(lower);
    }
}
