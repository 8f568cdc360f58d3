package dev.texel.ops.warp;

import dev.texel.data.Bits4;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.ops.Border;
import dev.texel.ops.Chunk;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import dev.texel.ops.ValueRange;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.colour.FormatConversion;
import dev.texel.ops.filter.Point;
import java.util.ArrayList;
import java.util.List;

/**
 * A matrix, and a field that moves each of the result's places before the matrix takes it to the source.
 *
 * @param vectors the field as it is stored, with a channel for each axis
 * @param onGrid the same at the result's pixels
 * @param toPixels takes a vector to a step in the source's pixels
 */
public record Displacement(ProjectiveMatrix matrix, Source vectors, Source onGrid, ProjectiveMatrix toPixels)
        implements InverseMap {

    /** The corners of the box that holds all of a field's finite vectors. */
    private record Extremes(List<Double4> vectors, boolean allFinite) {}

    /** Returns a field with its components in one pixel, as values. A file may have them as frames. */
    public static Source vectorsOf(Source field, int components) {
        Header header = field.header();
        int channels = header.format().channels();
        int count = channels * header.frames();
        if ((count != components && count != 3) || (channels > 1 && header.frames() > 1)) {
            throw new IllegalArgumentException(
                    "a displacement field has %d numbers for each place, as channels or as frames, but this one is %s"
                            .formatted(components, header));
        }
        Source values = FormatConversion.toFloats(header, Component.FLOAT32).applyTo(field);
        if (channels > 1) {
            return values;
        }
        Header merged = Header.of(new Format(values.header().format().component(), count), header.size());
        return Operation.of(
                "vectors", header.geometry().map(merged::withGeometry).orElse(merged), chunk -> {
                    Chunk.Reader first = chunk.pixels(values, 0, chunk.region());
                    Chunk.Reader second = chunk.pixels(values, 1, chunk.region());
                    Chunk.Reader last = chunk.pixels(values, count - 1, chunk.region());
                    return (x, y, z) -> new Bits4(
                            first.at(x, y, z).x(),
                            second.at(x, y, z).x(),
                            last.at(x, y, z).x(),
                            0);
                });
    }

    @Override
    public CoordinateFunction coordinates(Chunk chunk, Dimensionality dimensionality) {
        CoordinateFunction unmoved = matrix.coordinates(chunk, dimensionality);
        Chunk.Reader field = chunk.pixels(onGrid, 0, chunk.region());
        return (x, y, z) -> moved(unmoved.at(x, y, z), field.getDouble4(x, y, z));
    }

    /** Returns maps with straight lines that together bound this one. */
    List<CoordinateFunction> extremes(Chunk chunk, Border border) {
        CoordinateFunction unmoved =
                matrix.coordinates(chunk, Dimensionality.of(onGrid.header().size()));
        Extremes found = chunk.once(vectors, Extremes.class, this::measure);
        if (!found.allFinite() && border != Border.CONSTANT) {
            // Such a vector leads far outside, where any edge of the source may be read.
            return List.of(
                    (_, _, _) -> new Point(-Point.FAR, -Point.FAR, -Point.FAR),
                    (_, _, _) -> new Point(Point.FAR, Point.FAR, Point.FAR));
        }
        return found.vectors().stream()
                .<CoordinateFunction>map(vector -> (x, y, z) -> moved(unmoved.at(x, y, z), vector))
                .toList();
    }

    private Extremes measure() {
        List<ValueRange> ranges = ValueRange.of(vectors, ChunkExecutor.onHost().withMemory(1 << 26));
        List<Double4> corners = new ArrayList<>();
        for (int corner = 0; corner < 8; corner++) {
            corners.add(new Double4(end(ranges, 0, corner), end(ranges, 1, corner), end(ranges, 2, corner), 0));
        }
        return new Extremes(corners, ranges.stream().allMatch(range -> range.nans() + range.infinities() == 0));
    }

    private static double end(List<ValueRange> ranges, int channel, int corner) {
        if (channel >= ranges.size()
                || ranges.get(channel).min() > ranges.get(channel).max()) {
            return 0;
        }
        return (corner >> channel & 1) == 0
                ? ranges.get(channel).min()
                : ranges.get(channel).max();
    }

    private Point moved(Point point, Double4 vector) {
        Point step = toPixels.applyAffine(vector.x(), vector.y(), vector.z());
        return new Point(point.x() + step.x(), point.y() + step.y(), point.z() + step.z());
    }
}
