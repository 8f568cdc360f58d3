package dev.texel.cli;

import dev.texel.ct.Projector;
import dev.texel.ct.Scan;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.Images;
import dev.texel.ops.Chunk;
import dev.texel.ops.Operation;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "radiograph",
        header = "Simulates a CT scan of a volume, whose values are attenuation per unit of length.",
        description = "The volume's middle is on the axis, which is its z. The result is line integrals, "
                + "with a page for each view. A picture gives a sinogram.",
        footer = {
            "  texel radiograph slice.tif sinogram.tif --beam parallel --pixel-size 1 --views 400",
            "  texel radiograph head.nii scan.tif --beam parallel --pixel-size 0.5mm --angles angles.txt"
        })
final class RadiographCommand extends EachImageCommand {
    @Mixin
    ScanOptions geometry = new ScanOptions();

    @Option(
            names = "--views",
            paramLabel = "N",
            order = 7,
            description = "The number of views, unless --angles gives it.")
    @Nullable
    Integer views;

    @Option(
            names = "--centre",
            paramLabel = "COLUMN",
            order = 8,
            converter = OptionValues.Finite.class,
            description = "Where the axis falls on the detector. The first pixel's centre is 0. Default: the middle.")
    @Nullable
    Double centre;

    @Option(
            names = "--size",
            paramLabel = "WxH",
            order = 20,
            converter = OptionValues.ImageSize.class,
            description = "The detector's columns and rows. Default: enough for the volume's shadow.")
    @Nullable
    Size size;

    @Option(
            names = "--spacing",
            paramLabel = "S",
            order = 21,
            converter = Lengths.Positive.class,
            description =
                    "The volume's voxel size, or X,Y,Z. Default: its own, or else the pixel size, scaled to the axis.")
    @Nullable
    Lengths spacing;

    @Override
    void checkOptions() {
        super.checkOptions();
        geometry.check(spacing);
        UsageException.require(views != null || geometry.angles != null, "give --views or --angles");
        UsageException.require(views == null || views >= 1, "--views must be at least 1");
        UsageException.require(size == null || size.depth() == 1, "--size is the detector's, as in 640x480");
        UsageException.require(spacing == null || reading.voxelSize == null, "give either --spacing or --voxel-size");
    }

    @Override
    OperationFactory operationFactory(CommandContext context) throws IOException {
        geometry.warnOfDistances(context.terminal());
        Optional<double[]> angles = geometry.readAngles(context.files());
        double[] degrees =
                geometry.degrees(angles, Objects.requireNonNullElseGet(views, () -> angles.orElseThrow().length));
        return (input, file) -> {
            Header header = input.header();
            // The values are per unit of the volume's own lengths.
            String unit = ScanOptions.measuredUnit(header).orElse(geometry.unit(header));
            Scan onePixel = geometry.scan(Size.of(1, 1), degrees, unit);
            Header volume = header.withGeometry(voxels(header, onePixel));
            Scan scan = geometry.scan(size == null ? shadow(volume, onePixel) : size, degrees, unit);
            scan = centre == null ? scan : ScanOptions.centred(scan, centre);
            file.announce(geometry.describe(scan, volume));
            Operation pages = Projector.of(scan, volume).forward(input);
            Source result = header.size().depth() == 1 && scan.rows() == 1 ? sinogram(pages) : pages;
            Geometry pixels = Geometry.ofSpacing(scan.pixelWidth(), scan.pixelHeight(), scan.pixelWidth(), unit);
            return Images.withHeader(result, result.header().withGeometry(pixels.withGuessedZ(true)));
        };
    }

    /** Returns the spacing alone, so that the volume lies in the middle of the scanner wherever its file puts it. */
    private Geometry voxels(Header volume, Scan scan) {
        Optional<Geometry> own =
                volume.geometry().filter(it -> it.unit().isEmpty() || it.unit().equals(scan.unit()));
        if (spacing == null
                && volume.size().depth() > 1
                && own.filter(Geometry::guessesZ).isPresent()) {
            throw new CommandFailedException("the volume has a pixel size but no step along z: give --spacing");
        }
        double[] step = spacing != null
                ? spacing.asSpacing(volume, "--spacing").inUnit(scan.unit()).spacing()
                : own.or(() -> scan.volume().geometry()).orElseThrow().spacing();
        return Geometry.ofSpacing(step[0], step[1], step[2], scan.unit());
    }

    /** Returns the detector that the volume's shadow stays on, at any angle. */
    private static Size shadow(Header volume, Scan scan) {
        Size size = volume.size();
        double[] step = volume.geometry().orElseThrow().spacing();
        double radius = Math.hypot(size.width() * step[0], size.height() * step[1]) / 2;
        double halfWidth = radius;
        double halfHeight = size.depth() * step[2] / 2;
        if (scan.beam() == Scan.Beam.CONE) {
            double source = scan.sourceDistance();
            if (radius >= source) {
                throw new CommandFailedException(
                        "the volume reaches %s %s from the axis, but the source is only %s away"
                                .formatted(OptionValues.brief(radius), scan.unit(), OptionValues.brief(source)));
            }
            halfWidth *= scan.detectorDistance() / Math.sqrt(source * source - radius * radius);
            halfHeight *= scan.detectorDistance() / (source - radius);
        }
        return Size.of(
                pixels(2 * halfWidth / scan.pixelWidth(), size.width()),
                size.depth() == 1 ? 1 : pixels(2 * halfHeight / scan.pixelHeight(), size.depth()));
    }

    /** Rounds up to a count that is odd if the voxels' is, so that a reconstruction has its voxels where these are. */
    private static int pixels(double length, int voxels) {
        int count = Math.clamp((long) Math.ceil(length - 1e-3), 1, Integer.MAX_VALUE - 1);
        return count + ((count - voxels) & 1);
    }

    private static Operation sinogram(Operation pages) {
        Size size = pages.header().size();
        return Operation.of("sinogram", pages.header().withSize(Size.of(size.width(), size.depth())), chunk -> {
            Region part = chunk.region();
            Chunk.Reader rows = chunk.pixels(
                    pages, chunk.frame(), new Region(part.x(), 0, part.y(), part.width(), 1, part.height()));
            return (x, y, _) -> rows.at(x, 0, y);
        });
    }
}
