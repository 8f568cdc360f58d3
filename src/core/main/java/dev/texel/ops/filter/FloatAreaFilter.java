package dev.texel.ops.filter;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Region;
import dev.texel.kernel.Kernel;
import dev.texel.ops.chunk.Dimensionality;

/** The {@linkplain AreaFilter area filter} for float16, in {@linkplain FloatSum compensated floats}. */
public record FloatAreaFilter(BorderedImage input, AlphaChannel alphaChannel) {
    /** The pixels of one side of a box, and their weights. The pixel past an edge stands for all of the border there. */
    record Run(int first, int last, float ofFirst, float ofOthers, float ofLast) {
        private static final Run ONE_PIXEL = new Run(0, 0, 1, 1, 1);

        private static Run of(BoxRow row, int index, BorderedAxis axis) {
            BoxRow.Box box = row.box(index);
            int lastTap = row.taps() - (box.laterWeight(row.taps() - 1) > 0 ? 1 : 2);
            int first = Math.min(Math.max(box.first(), -1), axis.length());
            int last = Math.min(Math.max(box.first() + lastTap, -1), axis.length());
            int ofFirst = first == last ? row.length() : box.weight(0) + (first - box.first()) * row.unit();
            int ofLast = row.length() - ofFirst - (last - first - 1) * row.unit();
            return new Run(first, last, (float) ofFirst, (float) row.unit(), (float) ofLast);
        }

        private float weight(int pixel) {
            return pixel == first ? ofFirst : pixel == last ? ofLast : ofOthers;
        }
    }

    /** Tells whether the filter serves the format and the border. */
    public boolean serves() {
        return input.image().format().component() == Component.FLOAT16
                && !input.x().repeats();
    }

    /** Returns the kernel of a region of a result, whose boxes need no doubles to be found. */
    public Kernel.Pixel3D kernel(Region corner, BoxRow x, BoxRow y, BoxRow z) {
        float weight = (float) ((double) x.length() * y.length() * (isPlane() ? 1 : z.length()));
        return (i, j, k) -> {
            FloatSum sum = sum(
                    Run.of(x, corner.x() + i, input.x()),
                    Run.of(y, corner.y() + j, input.y()),
                    Run.of(z, corner.z() + k, input.z()));
            return alphaChannel.mean(sum.inFloats(), weight);
        };
    }

    FloatSum sum(Run across, Run down, Run back) {
        Run slices = isPlane() ? Run.ONE_PIXEL : back;
        FloatSum sum = FloatSum.EMPTY;
        for (int k = slices.first; k <= slices.last; k++) {
            for (int j = down.first; j <= down.last; j++) {
                float ofRow = slices.weight(k) * down.weight(j);
                for (int i = across.first; i <= across.last; i++) {
                    Double4 pixel = alphaChannel.premultiply(input.read(i, j, k, Precision.SINGLE), Precision.SINGLE);
                    sum = sum.plus(Precision.narrowed(pixel).times(ofRow * across.weight(i)));
                }
            }
        }
        return sum;
    }

    private boolean isPlane() {
        return input.dimensionality() == Dimensionality.PLANE;
    }
}
