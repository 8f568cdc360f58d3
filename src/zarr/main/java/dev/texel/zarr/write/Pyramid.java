package dev.texel.zarr.write;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Operation;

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

    /** Returns a source at a size whose sides are each the same, or half as long and rounded up. */
    static Operation halve(Source larger, Size size) {
        Header header = larger.header();
        Size from = header.size();
        Size step = Level.count(from, size);
        int stepX = step.width();
        int stepY = step.height();
        int stepZ = step.depth();
        return Operation.of("pyramid", header.withSize(size), chunk -> {
            Image pixels = chunk.image(larger, chunk.frame(), under(chunk.region(), from, size));
            if (!blends(header)) {
                return (x, y, z) -> pixels.getBits4(x * stepX, y * stepY, z * stepZ);
            }
            Blend blend = new Blend(
                    pixels, header.alpha() == Alpha.STRAIGHT, header.format().channels() == 2);
            return stepZ == 1
                    ? (x, y, z) -> blend.finish(blend.square(x * stepX, y * stepY, z, 0.25))
                    : (x, y, z) -> blend.finish(blend.square(x * stepX, y * stepY, 2 * z, 0.125)
                            .plus(blend.square(x * stepX, y * stepY, Math.min(2 * z + 1, pixels.depth() - 1), 0.125)));
        });
    }

    /** A mean in which straight alpha weighs the colours, so that hidden ones do not show. */
    private record Blend(Image pixels, boolean weighted, boolean grey) {
        /** A last odd pixel counts twice, which leaves it as it is. */
        Double4 square(int x, int y, int z, double share) {
            int right = Math.min(x + 1, pixels.width() - 1);
            int below = Math.min(y + 1, pixels.height() - 1);
            return term(x, y, z, share)
                    .plus(term(right, y, z, share))
                    .plus(term(x, below, z, share).plus(term(right, below, z, share)));
        }

        private Double4 term(int x, int y, int z, double share) {
            Double4 pixel = pixels.getDouble4(x, y, z);
            return (weighted ? scaled(pixel, opacity(pixel), 1) : pixel).times(share);
        }

        Double4 finish(Double4 mean) {
            return weighted && opacity(mean) != 0 ? scaled(mean, 1, opacity(mean)) : mean;
        }

        private double opacity(Double4 pixel) {
            return grey ? pixel.y() : pixel.w();
        }

        private Double4 scaled(Double4 pixel, double times, double over) {
            return new Double4(
                    pixel.x() * times / over,
                    grey ? pixel.y() : pixel.y() * times / over,
                    pixel.z() * times / over,
                    pixel.w());
        }
    }
}
