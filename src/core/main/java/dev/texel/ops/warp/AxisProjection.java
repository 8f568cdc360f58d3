package dev.texel.ops.warp;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.ops.Axis;
import dev.texel.ops.Chunk;
import dev.texel.ops.Operation;
import dev.texel.ops.Projection;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.Accumulation;
import dev.texel.ops.filter.PartialSums;
import dev.texel.ops.filter.RunningTotal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The projections that run along an axis of a frame, or along the channels of a pixel. */
public final class AxisProjection {
    /** How many indices share a row. Kernels are compiled for each value. */
    private enum Lanes {
        SIXTEEN(16),
        EIGHT(8),
        FOUR(4);

        /** Each lane's total is stored and read again, which costs a CPU as much as ten pixels do. */
        private static final int FEWEST_PIXELS = 32;

        final int count;

        Lanes(int count) {
            this.count = count;
        }

        /** Returns the most that a row keeps busy. */
        static Optional<Lanes> of(int pixels) {
            return Stream.of(values())
                    .filter(lanes -> pixels >= lanes.count * FEWEST_PIXELS)
                    .findFirst();
        }
    }

    private AxisProjection() {}

    public static Operation of(Source source, Axis axis, Projection kind, Component type) {
        Header header = source.header();
        Axis across = axis == Axis.X ? Axis.Y : Axis.X;
        Axis down = axis == Axis.Z ? Axis.Y : Axis.Z;
        Size from = header.size();
        int count = Span.lengthOf(from, axis);
        Size size =
                new Size(Math.max(from.dimensions() - 1, 1), Span.lengthOf(from, across), Span.lengthOf(from, down), 1);
        Header flat = Accumulation.header(kind, header, type).withSize(size);
        Header result = header.geometry()
                .map(old -> flat.withGeometry(geometry(old, List.of(across, down, axis), count)))
                .orElse(flat);
        Accumulation accumulation =
                Accumulation.of(kind, count, header.format().component(), result.format(), header.alpha());
        return Operation.of("project", result, chunk -> {
            Region columns = Span.of(chunk.region(), Axis.X).in(Region.of(from), across);
            Chunk.Reader pixels = chunk.pixels(
                    source, chunk.frame(), Span.of(chunk.region(), Axis.Y).in(columns, down));
            Line line = new Line(pixels, axis, accumulation);
            if (count <= PartialSums.MOST_TERMS) {
                Optional<Lanes> lanes = axis == Axis.X ? Lanes.of(count) : Optional.empty();
                return lanes.isPresent()
                        ? inLanes(line, count, lanes.get(), chunk, result.format())
                        : (x, y, _) -> line.total(x, y, 0, count).result();
            }
            PartialSums.Total totals = new PartialSums(
                            chunk, chunk.region().sizeIn(size), result.format().channels(), accumulation::merge)
                    .of(Math.ceilDiv(count, PartialSums.PIECE), (x, y, _, piece) -> {
                        int first = piece * PartialSums.PIECE;
                        return line.total(x, y, first, first + Math.min(PartialSums.PIECE, count - first))
                                .inDoubles();
                    });
            return (x, y, _) -> accumulation.result(totals.at(x, y, 0));
        });
    }

    /**
     * Has a pass total each row in lanes, which take its pixels in turn. With one index for a row, a GPU's neighbouring
     * threads would read far apart.
     */
    private static Kernel.Pixel3D inLanes(Line row, int count, Lanes lanes, Chunk chunk, Format result) {
        Accumulation accumulation = row.accumulation();
        int rows = chunk.region().width();
        int slices = chunk.region().height();
        Image totals = chunk.scratch(accumulation.format(result.channels()), Size.of(lanes.count, rows, slices));
        int rounds = count / lanes.count;
        chunk.runFirst(Task.fill4(totals, (lane, x, y) -> {
            RunningTotal total = accumulation.start();
            for (int round = 0; round < rounds; round++) {
                total = total.plus(row.pixel(x, y, round * lanes.count + lane));
            }
            return total.numbers();
        }));
        return (x, y, _) -> {
            RunningTotal total = row.total(x, y, rounds * lanes.count, count);
            for (int lane = 0; lane < lanes.count; lane++) {
                total = total.merge(totals.getBits4(lane, x, y));
            }
            return total.result();
        };
    }

    /** The pixels that become one of the result. */
    private record Line(Chunk.Reader pixels, Axis axis, Accumulation accumulation) {
        RunningTotal total(int x, int y, int first, int end) {
            RunningTotal total = accumulation.start();
            for (int i = first; i < end; i++) {
                total = total.plus(pixel(x, y, i));
            }
            return total;
        }

        Double4 pixel(int x, int y, int i) {
            return pixels.getDouble4(
                    axis == Axis.X ? i : x, axis == Axis.X ? x : axis == Axis.Y ? i : y, axis == Axis.Z ? i : y);
        }
    }

    /** Returns the projection of each pixel's colours, which leaves out its opacity. */
    public static Operation withinPixels(Source source, Projection kind, Component type) {
        Header header = source.header();
        int count = header.format().channels() - (header.alpha() == Alpha.NONE ? 0 : 1);
        Header result = Accumulation.header(
                kind, header.withFormat(new Format(header.format().component(), 1)), type);
        Accumulation accumulation =
                Accumulation.of(kind, count, header.format().component(), result.format(), Alpha.NONE);
        return Operation.of("project", result, chunk -> {
            Chunk.Reader pixels = chunk.pixels(source);
            return (x, y, z) -> {
                Double4 pixel = pixels.getDouble4(x, y, z);
                RunningTotal total = accumulation.start();
                for (int channel = 0; channel < count; channel++) {
                    total = total.plus(Double4.all(pixel.get(channel)));
                }
                return total.result();
            };
        });
    }

    /** The picture lies in the middle of the axis that is gone, which becomes its normal. */
    private static Geometry geometry(Geometry old, List<Axis> order, int count) {
        double[] matrix = new double[12];
        for (int column = 0; column < 3; column++) {
            matrix[4 * Span.indexOf(order.get(column)) + column] = 1;
        }
        matrix[4 * Span.indexOf(order.getLast()) + 3] = (count - 1) / 2.0;
        return ProjectiveMatrix.of(old).after(ProjectiveMatrix.ofSpace(matrix)).in(old);
    }
}
