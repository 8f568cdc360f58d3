package dev.texel.ops.warp;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Lineage;
import dev.texel.data.Metadata;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.Operation;
import dev.texel.ops.Resampling;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.colour.FormatConversion;
import dev.texel.ops.colour.LinearLight;
import dev.texel.ops.colour.PaletteLookUp;
import dev.texel.ops.colour.Recolouring;
import dev.texel.ops.filter.AlphaChannel;
import dev.texel.ops.filter.AxisWeights;
import dev.texel.ops.filter.SeparablePasses;
import java.util.ArrayList;
import java.util.List;

/**
 * The chain that a warp stands for: what must be done to the numbers before they can be blended, the resampling, and
 * the way back.
 */
public record WarpSteps(String name, SamplingGrid grid, WarpOptions options) {
    /** Files round their geometries to floats, so two grids that are meant to match may be this far apart. */
    private static final double SLIVER_OF_A_SLICE = 1e-3;

    /** A picture whose pixels were moved unevenly has no one pixel size. Writing it says so. */
    private record Loss() implements Metadata {
        @Override
        public String name() {
            return "the pixel size, which the warp has made uneven";
        }
    }

    public Operation from(Source source) {
        Header header = source.header();
        boolean blends = !WarpPlan.copies(grid, filter(header.size()));
        Header meant = header.withAlpha(header.format().channels() % 2 == 0 ? options.alpha() : Alpha.NONE)
                .withLabels(header.holdsLabels() && !blends);
        if (blends && header.isIndexed()) {
            Source colours = PaletteLookUp.of(source);
            return new WarpSteps(name, grid, options.withAlpha(colours.header().alpha())).from(colours);
        }
        Format format = header.format();
        Double4 fill = stored(options.fill(), header.calibration());
        if (options.type().orElse(format.component()) == format.component() && !needsValues(header, fill)) {
            return blended(source, meant, format.decode(format.encode(fill)), blends);
        }
        Recolouring values = FormatConversion.toFloats(meant, options.type().orElse(format.component()));
        Header floats = values.header();
        Component type = options.type().orElse(floats.format().component());
        // The fill is in the result's numbers, whose opaque need not be a float's.
        Double4 inFloats =
                AlphaChannel.stored(format, meant.alpha()).changed(options.fill(), alpha -> alpha / type.opaque());
        Header light =
                meant.white().isPresent() ? floats.withWhite(meant.white().getAsDouble()) : floats;
        Operation moved = blended(values.applyTo(source), light, inFloats, blends);
        return FormatConversion.keepingValues(moved.header(), type).then(moved);
    }

    /** Tells whether a border may show whose value calibrated numbers cannot stand for. The result is then in floats. */
    private boolean needsValues(Header header, Double4 stored) {
        Format format = header.format();
        boolean storable = Math.abs(format.decode(format.encode(stored)).x() - stored.x()) <= 0.5;
        return !header.calibration().equals(Calibration.NONE)
                && !storable
                && options.border() == Border.CONSTANT
                && !(grid.inverseMap() instanceof ProjectiveMatrix matrix
                        && matrix.staysWithin(header.size(), grid.size()));
    }

    private Operation blended(Source source, Header header, Double4 fill, boolean blends) {
        if (!blends || !options.linearLight()) {
            return resampled(source, header, fill);
        }
        Recolouring decoding = LinearLight.decoding(header);
        Operation light = resampled(
                decoding.then(source), decoding.header(), decoding.transform().apply(fill));
        return LinearLight.encoding(light.header(), header).then(light);
    }

    private Operation resampled(Source source, Header header, Double4 fill) {
        Resampling filter = filter(header.size());
        AlphaChannel alpha = AlphaChannel.of(header.format(), header.alpha());
        Header sized = withOriginsOfSlices(header, header.withSize(grid.size()).withoutGeometry());
        Header result = grid.geometry()
                .map(sized::withGeometry)
                .orElse(header.geometry().isPresent() ? sized.plus(new Loss()) : sized);
        if (filter == Resampling.LANCZOS
                && !WarpPlan.copies(grid, filter)
                && grid.inverseMap() instanceof ProjectiveMatrix matrix) {
            return new SeparablePasses(name, options.border(), fill, alpha)
                    .apply(source, lanczos(matrix, header.size()), result);
        }
        return Operation.of(name, result, new WarpPlan(source, grid, filter, options.border(), fill, alpha)::kernel);
    }

    /** Under a matrix, a slice is still one of the source's if all of it comes from there. Other maps keep their order. */
    private Header withOriginsOfSlices(Header source, Header result) {
        if (!(grid.inverseMap() instanceof ProjectiveMatrix matrix)) {
            return result;
        }
        MatrixRow row = matrix.row(Axis.Z);
        int first = (int) Math.rint(row.constant());
        int step = result.size().depth() == 1 ? 1 : (int) Math.rint(row.z());
        double error = Math.abs(row.x()) * (result.size().width() - 1)
                + Math.abs(row.y()) * (result.size().height() - 1)
                + Math.abs(row.z() - step) * (result.size().depth() - 1)
                + Math.abs(row.constant() - first);
        return Lineage.withSlices(source, result, first, error < SLIVER_OF_A_SLICE ? step : 0);
    }

    private Resampling filter(Size source) {
        return options.filter()
                .orElseGet(() -> Shrinkage.isOverTwo(source, grid) ? Resampling.AREA : Resampling.LINEAR);
    }

    private List<AxisWeights> lanczos(ProjectiveMatrix matrix, Size source) {
        List<AxisWeights> passes = new ArrayList<>();
        for (Axis axis : Axis.values()) {
            MatrixRow row = matrix.row(axis);
            int length = Span.lengthOf(grid.size(), axis);
            if (!row.equals(ProjectiveMatrix.IDENTITY.row(axis)) || length != Span.lengthOf(source, axis)) {
                passes.add(AxisWeights.lanczos(axis, length, row.get(Span.indexOf(axis)), row.constant()));
            }
        }
        return passes;
    }

    private static Double4 stored(Double4 values, Calibration calibration) {
        return new Double4(
                calibration.stored(values.x()),
                calibration.stored(values.y()),
                calibration.stored(values.z()),
                calibration.stored(values.w()));
    }
}
