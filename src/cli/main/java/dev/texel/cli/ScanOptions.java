package dev.texel.cli;

import dev.texel.ct.Scan;
import dev.texel.data.Doubles;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.io.FileOptions;
import dev.texel.io.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The geometry of a circular CT scan, as {@code reconstruct} and {@code radiograph} share it. */
final class ScanOptions {
    /** With fewer angles, a narrow range may be meant. */
    private static final int FEWEST_RADIANS = 8;

    enum Beam {
        PARALLEL,
        CONE
    }

    @Option(
            names = "--beam",
            paramLabel = "parallel|cone",
            required = true,
            order = 1,
            description = "How the rays spread. A cone with one row is a fan.")
    Beam beam = Beam.PARALLEL;

    @Option(
            names = "--source-distance",
            paramLabel = "D",
            order = 2,
            converter = Lengths.Positive.class,
            description = "From a cone's source to the axis.")
    @Nullable
    Lengths sourceDistance;

    @Option(
            names = "--detector-distance",
            paramLabel = "D",
            order = 3,
            converter = Lengths.Positive.class,
            description = "From a cone's source to the detector.")
    @Nullable
    Lengths detectorDistance;

    @Option(
            names = "--pixel-size",
            paramLabel = "P",
            required = true,
            order = 4,
            converter = Lengths.Positive.class,
            description = "On the detector, as in 0.2, 200um or 0.2,0.4mm. Give all lengths a unit, or none: "
                    + "bare numbers are in the file's unit, and otherwise in mm.")
    Lengths pixelSize;

    @Option(
            names = "--arc",
            paramLabel = "DEGREES",
            order = 5,
            converter = OptionValues.Finite.class,
            description = "Over which the views are evenly spaced, without its end; negative for the other direction. "
                    + "Default: 180 for parallel beams, 360 for cones.")
    @Nullable
    Double arc;

    @Option(
            names = "--angles",
            paramLabel = "FILE",
            order = 6,
            description = "Each view's angle in degrees, as text or .npy.")
    @Nullable
    Path angles;

    @Option(
            names = "--centre-row",
            paramLabel = "ROW",
            order = 9,
            converter = OptionValues.Finite.class,
            description = "Where the central ray, which is square to the axis, falls. The first row's centre is 0. "
                    + "Default: the middle.")
    @Nullable
    Double centreRow;

    @Option(
            names = "--roll",
            paramLabel = "DEGREES",
            order = 9,
            converter = OptionValues.Finite.class,
            description = "The detector's turn within its plane. If it is positive, the axis meets later rows "
                    + "in later columns. Default: 0.")
    double roll;

    /** @param spacing the command's further length, if it was given */
    void check(@Nullable Lengths spacing) {
        UsageException.require(arc == null || angles == null, "give either --arc or --angles");
        UsageException.require(arc == null || arc != 0, "--arc cannot be 0");
        UsageException.require(pixelSize.numbers().size() <= 2, "--pixel-size is one length, or a width and a height");
        List<Lengths> distances = Stream.of(sourceDistance, detectorDistance)
                .filter(Objects::nonNull)
                .toList();
        if (beam == Beam.CONE) {
            UsageException.require(
                    distances.size() == 2, "--beam cone needs --source-distance and --detector-distance");
        } else {
            UsageException.require(
                    distances.isEmpty(), "--source-distance and --detector-distance are for --beam cone");
        }
        UsageException.require(
                distances.stream().allMatch(distance -> distance.numbers().size() == 1), "a distance is one length");
        // In "--pixel-size 50um --source-distance 300", the second is more likely mm than um.
        UsageException.require(
                Stream.concat(distances.stream(), Stream.ofNullable(spacing))
                        .allMatch(length ->
                                length.unit().isEmpty() == pixelSize.unit().isEmpty()),
                "give a unit, such as mm, to all of the lengths or to none");
        var _ = UsageException.check(() -> scan(Size.of(1, 1), new double[1], pixelSize.unit()));
    }

    /** Warns of lengths that are possible, but more likely a slip. */
    void warnOfDistances(Terminal terminal) {
        Scan scan = scan(Size.of(1, 1), new double[1], pixelSize.unit());
        if (beam == Beam.CONE && scan.detectorDistance() < scan.sourceDistance() * (1 + 1e-9)) {
            terminal.warn("the two distances are equal, so the detector is on the axis. Both are from the source: "
                    + "if --detector-distance is from the axis, as in ASTRA, add --source-distance to it");
        }
    }

    /** Returns the angles of {@code --angles}, if it was given. */
    Optional<double[]> readAngles(FileOptions options) throws IOException {
        if (angles == null) {
            return Optional.empty();
        }
        try (Doubles vector = Vectors.read(angles, options)) {
            double[] degrees = vector.toArray();
            DoubleSummaryStatistics range = Arrays.stream(degrees).summaryStatistics();
            double span = range.getMax() - range.getMin();
            if (!Double.isFinite(span)) {
                throw new CommandFailedException(angles + ": an angle is not a finite number");
            }
            if (degrees.length >= FEWEST_RADIANS && span > 0 && span < 2.1 * Math.PI) {
                throw new CommandFailedException(
                        "%s: the angles span only %s, so they seem to be radians: give them in degrees"
                                .formatted(angles, OptionValues.brief(span)));
            }
            return Optional.of(degrees);
        }
    }

    /** Returns the angles of so many views: those that were read, or else even ones. */
    double[] degrees(Optional<double[]> listed, int views) {
        double[] degrees = listed.orElseGet(() -> Scan.evenAngles(views, evenArc()));
        if (degrees.length != views) {
            throw new CommandFailedException(
                    "there are %d views, but %s has %d angles".formatted(views, angles, degrees.length));
        }
        return degrees;
    }

    private double evenArc() {
        return Objects.requireNonNullElse(arc, beam == Beam.CONE ? 360.0 : 180.0);
    }

    /** Returns what a command takes the scan and the volume to be, since a wrong default gives a plausible picture. */
    String describe(Scan scan, Header volume) {
        double[] degrees = scan.angles();
        double[] origin = scan.project(0, 0, 0, 0);
        String turn = angles == null
                ? "over %s°".formatted(OptionValues.brief(evenArc()))
                : "from %s° to %s°"
                        .formatted(OptionValues.brief(degrees[0]), OptionValues.brief(degrees[degrees.length - 1]));
        double[] voxel = volume.geometry().orElseThrow().spacing();
        return String.join(
                ", ",
                "assuming %d views %s".formatted(scan.views(), turn),
                beam == Beam.CONE ? "a cone beam" : "a parallel beam",
                "%d x %d pixels of %s"
                        .formatted(scan.columns(), scan.rows(), sides(scan, scan.pixelWidth(), scan.pixelHeight())),
                "the centre in column %s and row %s".formatted(hundredths(origin[0]), hundredths(origin[1])),
                "voxels of " + sides(scan, Arrays.copyOf(voxel, volume.size().depth() > 1 ? 3 : 2)),
                "values per " + scan.unit());
    }

    private static String sides(Scan scan, double... lengths) {
        List<String> sides =
                Arrays.stream(lengths).mapToObj(OptionValues::brief).toList();
        return (Set.copyOf(sides).size() == 1 ? sides.getFirst() : String.join(" x ", sides)) + " " + scan.unit();
    }

    private static String hundredths(double place) {
        return OptionValues.brief(Math.round(100 * place) / 100.0);
    }

    /** Returns the unit of the lengths: the one that was given, or else the input's, or else mm. */
    String unit(Header input) {
        return pixelSize.unit().isEmpty() ? measuredUnit(input).orElse("mm") : pixelSize.unit();
    }

    /** Centimetres mostly give a resolution for printing, but not with floats, which these two commands write. */
    static Optional<String> measuredUnit(Header header) {
        boolean floats = header.format().equals(Format.FLOAT);
        return header.geometry()
                .filter(it -> VoxelSize.isMeasured(it) || (floats && it.unit().equals("cm")))
                .map(Geometry::unit);
    }

    /** Returns the scan, with its axis in the middle of the detector. */
    Scan scan(Size detector, double[] degrees, String unit) {
        double[] pixel = pixelSize.inUnit(unit);
        Scan scan = sourceDistance == null || detectorDistance == null
                ? Scan.parallel(detector, pixel[0], degrees)
                : Scan.cone(
                        detector,
                        pixel[0],
                        sourceDistance.inUnit(unit)[0],
                        detectorDistance.inUnit(unit)[0],
                        degrees);
        scan = pixel[0] == pixel[1] ? scan : scan.withPixelSize(pixel[0], pixel[1]);
        scan = roll == 0 ? scan : scan.tilted(roll, 0, 0);
        scan = centreRow == null ? scan : scan.shifted(0, (detector.height() - 1) / 2.0 - centreRow);
        return scan.withUnit(unit);
    }

    /** Returns a scan with its axis in a column, which must be one of the detector's. */
    static Scan centred(Scan scan, double column) {
        if (column < 0 || column > scan.columns() - 1) {
            throw new CommandFailedException("--centre %s is not on the detector: its columns count from 0 to %d"
                    .formatted(OptionValues.brief(column), scan.columns() - 1));
        }
        return scan.withCentre(column);
    }
}
