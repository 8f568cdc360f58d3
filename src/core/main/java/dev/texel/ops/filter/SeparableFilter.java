package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.ops.chunk.Dimensionality;

/** The precise and cubic filters, for every format and border. It blends along x, then y, then z. */
public record SeparableFilter(
        BorderedImage input, FilterFunction function, Precision precision, AlphaChannel alphaChannel)
        implements Resampler {
    @Override
    public Double4 at(Point point) {
        FilterFunction.Taps across = function.around(point.x(), precision);
        FilterFunction.Taps down = function.around(point.y(), precision);
        int[] columns = positions(input.x(), across);
        int[] rows = positions(input.y(), down);
        if (input.dimensionality() == Dimensionality.PLANE) {
            return alphaChannel.restore(slice(columns, across, rows, down, 0), precision);
        }
        FilterFunction.Taps back = function.around(point.z(), precision);
        int[] slices = positions(input.z(), back);
        Double4 sum = Precision.emptySum();
        for (int k = 0; k < function.taps; k++) {
            sum = precision.add(sum, back.weights[k], slice(columns, across, rows, down, slices[k]));
        }
        return alphaChannel.restore(sum, precision);
    }

    private Double4 slice(int[] columns, FilterFunction.Taps across, int[] rows, FilterFunction.Taps down, int z) {
        Double4 sum = Precision.emptySum();
        for (int j = 0; j < function.taps; j++) {
            sum = precision.add(sum, down.weights[j], row(columns, across, rows[j], z));
        }
        return sum;
    }

    private Double4 row(int[] columns, FilterFunction.Taps across, int y, int z) {
        Double4 sum = Precision.emptySum();
        for (int i = 0; i < function.taps; i++) {
            Double4 pixel = input.read(columns[i], y, z, precision);
            sum = precision.add(sum, across.weights[i], alphaChannel.premultiply(pixel, precision));
        }
        return sum;
    }

    private int[] positions(BorderedAxis axis, FilterFunction.Taps taps) {
        int[] positions = new int[function.taps];
        positions[0] = axis.position(taps.first);
        for (int i = 1; i < function.taps; i++) {
            positions[i] = axis.next(positions[i - 1]);
        }
        return positions;
    }
}
