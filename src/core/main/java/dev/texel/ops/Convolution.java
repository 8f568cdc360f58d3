package dev.texel.ops;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Lineage;
import dev.texel.data.Source;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.colour.CommonScale;
import dev.texel.ops.colour.FormatConversion;
import dev.texel.ops.filter.AlphaChannel;
import dev.texel.ops.filter.AxisWeights;
import dev.texel.ops.filter.SeparablePasses;
import dev.texel.ops.filter.TiledConvolution;
import dev.texel.ops.warp.WorldGrid;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A filter that is the product of one along each axis, such as a Gaussian blur. The result keeps the source's header,
 * and is rounded once. The border is {@link Border#MIRROR}, and colours count by their opacity.
 *
 * {@snippet :
 * Image volume = Image.of(Format.GREY16, 512, 512, 100);
 * Operation smooth = Convolution.gaussian(volume, 1.5);
 * Operation edges = Convolution.separable(volume, new double[] {1, 0, -1}, new double[] {1, 2, 1})
 *         .withComponent(Component.FLOAT32);
 * }
 */
public final class Convolution extends Operation {
    /** A Gaussian is cut off at this many sigmas, as SciPy's is. */
    private static final int SIGMAS = 4;

    private static final int LARGEST_SIGMA = 100_000;

    /** Weights whose sum is this close to 1 keep the range of the values. */
    private static final double NO_GAIN = 0.01;

    private final Source source;
    private final List<double[]> kernels;
    private final Border border;
    private final Operation forOneRun;

    /** These have the same bits, but may take longer to compile and less time to run. */
    private final Operation forManyRuns;

    private Convolution(
            String name,
            Source source,
            List<double[]> kernels,
            Border border,
            Operation forOneRun,
            Operation forManyRuns) {
        super(name, forOneRun.header());
        this.source = source;
        this.kernels = kernels;
        this.border = border;
        this.forOneRun = forOneRun;
        this.forManyRuns = forManyRuns;
    }

    /** Blurs along x, y and z alike, with a standard deviation in pixels. */
    public static Convolution gaussian(Source source, double sigma) {
        return gaussian(source, sigma, sigma, sigma);
    }

    /** Blurs with a standard deviation in pixels for each axis. One of 0 leaves its axis alone. */
    public static Convolution gaussian(Source source, double x, double y, double z) {
        return of(
                "blur",
                source,
                List.of(bell(x), bell(y), bell(z))
                        .subList(0, source.header().size().dimensions()));
    }

    /** Blurs with standard deviations in a unit of length, such as {@code "µm"}. The source must have a geometry. */
    public static Convolution gaussian(Source source, double x, double y, double z, String unit) {
        Geometry geometry = WorldGrid.geometry(source.header(), "the source");
        if (geometry.unit().isEmpty()) {
            throw new IllegalArgumentException("the source's voxel size has no unit, so a sigma cannot be in " + unit);
        }
        double[] spacing = geometry.inUnit(unit).spacing();
        return gaussian(source, x / spacing[0], y / spacing[1], z / spacing[2]);
    }

    /**
     * Convolves with a kernel along x, then one along y, and then one along z; axes that are given none stay as they
     * are. Each has an odd length, and is reversed as it is laid on the pixels, as in SciPy's {@code convolve1d}.
     */
    public static Convolution separable(Source source, double[]... kernels) {
        if (kernels.length > Math.max(source.header().size().dimensions(), 2)) {
            throw new IllegalArgumentException("there are %d kernels, but the size is %s"
                    .formatted(kernels.length, source.header().size()));
        }
        for (double[] kernel : kernels) {
            if (kernel.length % 2 == 0) {
                throw new IllegalArgumentException(
                        "a kernel has an odd length, so that it has a middle, not " + kernel.length);
            }
        }
        return of(
                "convolve",
                source,
                Stream.of(kernels)
                        .map(kernel -> Transform.finiteCopy("kernel", kernel))
                        .toList());
    }

    /** Returns this convolution with another border. A constant one is 0. */
    public Convolution withBorder(Border other) {
        return of(toString(), source, kernels, Objects.requireNonNull(other, "border"), format().component());
    }

    /** Returns this convolution with a result of another type, which may then be negative or fractional. */
    public Convolution withComponent(Component component) {
        return of(toString(), source, kernels, border, component);
    }

    @Override
    Kernel.Pixel3D kernel(Chunk chunk) {
        return passes(chunk).kernel(chunk);
    }

    @Override
    Task task(Chunk chunk, Image target) {
        return passes(chunk).task(chunk, target);
    }

    private Operation passes(Chunk chunk) {
        return chunk.isDeferred() ? forManyRuns : forOneRun;
    }

    private static Convolution of(String name, Source source, List<double[]> kernels) {
        Source values = CommonScale.values(List.of(source)).getFirst();
        return of(name, values, kernels, Border.MIRROR, values.header().format().component());
    }

    private static Convolution of(String name, Source source, List<double[]> kernels, Border border, Component type) {
        boolean converts = type != source.header().format().component();
        Source input =
                converts ? FormatConversion.toFloats(source.header(), type).applyTo(source) : source;
        double gain = kernels.stream()
                .mapToDouble(kernel -> Arrays.stream(kernel).sum())
                .reduce(1, (a, b) -> a * b);
        Header header = Math.abs(gain - 1) < NO_GAIN ? input.header() : Lineage.withNewRange(input.header());
        TiledConvolution tiled = new TiledConvolution(
                weights(Axis.X, header, kernels, border),
                weights(Axis.Y, header, kernels, border),
                weights(Axis.Z, header, kernels, border),
                border);
        AlphaChannel alpha = AlphaChannel.of(header.format(), header.alpha());
        Operation plain = new SeparablePasses(name, border, Double4.ZERO, alpha).apply(input, tiled.changes(), header);
        Operation fastest = tiled.serves(header) ? tiled.apply(name, input, alpha) : plain;
        UnaryOperator<Operation> typed =
                sums -> converts ? FormatConversion.keepingValues(header, type).then(sums) : sums;
        return new Convolution(
                name,
                source,
                kernels,
                border,
                typed.apply(TiledConvolution.repaysOneRun(header) ? fastest : plain),
                typed.apply(fastest));
    }

    private static AxisWeights weights(Axis axis, Header header, List<double[]> kernels, Border border) {
        int length = Span.lengthOf(header.size(), axis);
        return Span.indexOf(axis) < kernels.size()
                ? AxisWeights.convolving(axis, length, kernels.get(Span.indexOf(axis)), border)
                : AxisWeights.identity(axis, length);
    }

    private static double[] bell(double sigma) {
        if (!(sigma >= 0 && sigma <= LARGEST_SIGMA)) {
            throw new IllegalArgumentException(
                    "a sigma runs from 0 to %,d pixels, not %s".formatted(LARGEST_SIGMA, sigma));
        }
        int radius = (int) (SIGMAS * sigma + 0.5);
        double[] bell = IntStream.rangeClosed(-radius, radius)
                .mapToDouble(i -> i == 0 ? 1 : StrictMath.exp(-0.5 * i * i / (sigma * sigma)))
                .toArray();
        double sum = Arrays.stream(bell).sum();
        return Arrays.stream(bell).map(weight -> weight / sum).toArray();
    }
}
