package dev.texel.cli;

import dev.texel.ct.CentreOfRotation;
import dev.texel.ct.FilteredBackProjection;
import dev.texel.ct.IterativeReconstruction;
import dev.texel.ct.Projector;
import dev.texel.ct.RampFilter;
import dev.texel.ct.Scan;
import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.ops.ChunkExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "reconstruct",
        header = "Reconstructs a CT scan, as attenuation per unit of length.",
        description = "The input has a page for each view, or is a folder of numbered views if OUT is a file. "
                + "A single picture is a sinogram, with a row for each view; "
                + "a stack of sinograms needs its y and z swapped first, by texel affine. "
                + "A cone beam also needs its two distances.",
        footer = {
            "  texel reconstruct scan.tif volume.tif --beam parallel --pixel-size 0.65um --centre auto",
            "  texel reconstruct views/ volume.nii --beam parallel --pixel-size 1 --dark d.tif --flat flats/"
        })
final class ReconstructCommand extends EachImageCommand {
    private static final String AUTO = "auto";

    /** A NIfTI file converts a voxel size in any other unit. */
    private static final Set<String> NIFTI_UNITS = Set.of("m", "mm", "µm");

    enum Method {
        FBP,
        SIRT,
        CGLS
    }

    @Mixin
    ScanOptions geometry = new ScanOptions();

    @Option(
            names = "--centre",
            paramLabel = "COLUMN|auto",
            order = 7,
            description = "Where the axis falls on the detector. The first pixel's centre is 0. "
                    + "Default: the middle, which is 319.5 of 640.")
    @Nullable
    String centre;

    @Mixin
    FieldOptions fields = new FieldOptions();

    @Option(
            names = "--method",
            paramLabel = "NAME",
            order = 12,
            description = "fbp (filtered back-projection, or FDK for a cone), which streams; "
                    + "or sirt or cgls, which iterate and must fit in --memory. Default: fbp.")
    Method method = Method.FBP;

    @Option(
            names = "--filter",
            paramLabel = "NAME",
            order = 13,
            converter = FilterName.class,
            description = "For fbp: ramp, shepp-logan or hann, from the sharpest to the smoothest. Default: ramp.")
    @Nullable
    RampFilter filter;

    @Option(names = "--iterations", paramLabel = "N", order = 14, description = "Default: 100 for sirt, 20 for cgls.")
    @Nullable
    Integer iterations;

    @Option(
            names = "--lower-bound",
            paramLabel = "V",
            order = 15,
            converter = OptionValues.Finite.class,
            description = "For sirt: the least value of a voxel, such as 0. Default: none.")
    @Nullable
    Double lowerBound;

    @Option(
            names = "--size",
            paramLabel = "WxHxD",
            order = 20,
            converter = OptionValues.ImageSize.class,
            description = "Of the volume, whose middle is on the axis. Default: enough for the field of view.")
    @Nullable
    Size size;

    @Option(
            names = "--spacing",
            paramLabel = "S",
            order = 21,
            converter = Lengths.Positive.class,
            description = "The volume's voxel size, or X,Y,Z. Default: the pixel size, scaled to the axis.")
    @Nullable
    Lengths spacing;

    private boolean impliesSequence;

    static final class FilterName extends OptionValues.Converter<RampFilter> {
        @Override
        RampFilter parse(String text) {
            return switch (text.toLowerCase(Locale.ROOT).replace('_', '-')) {
                case "ramp", "ram-lak" -> RampFilter.RAMP;
                case "shepp-logan" -> RampFilter.SHEPP_LOGAN;
                case "hann" -> RampFilter.HANN;
                default -> throw OptionValues.refusal(text, "ramp, shepp-logan or hann");
            };
        }
    }

    @Override
    void checkOptions() {
        super.checkOptions();
        geometry.check(spacing);
        fields.check();
        UsageException.require(
                reading.voxelSize == null,
                "give the detector's pixels as --pixel-size, and the result's voxels as --spacing");
        UsageException.require(filter == null || method == Method.FBP, "--filter is for --method fbp");
        UsageException.require(iterations == null || method != Method.FBP, "--iterations is for --method sirt or cgls");
        UsageException.require(iterations == null || iterations >= 1, "--iterations must be at least 1");
        UsageException.require(lowerBound == null || method == Method.SIRT, "--lower-bound is for --method sirt");
        UsageException.require(
                centre == null || centre.equalsIgnoreCase(AUTO) || OptionValues.isDecimal(centre),
                "--centre must be a column, such as 319.5, or auto, not '%s'".formatted(centre));
        jobs = method == Method.FBP ? jobs : 1; // An iteration may take the whole budget.
        // A folder that is to give one file can only be the views of one scan.
        List<Path> inputs = operands.inputs();
        impliesSequence = !reading.sequence
                && inputs.size() == 1
                && FolderScan.isFolder(inputs.getFirst())
                && !operands.outputIsFolder()
                && Images.extensionOf(WorkingFolder.resolve(operands.output())).isPresent();
        reading.sequence |= impliesSequence;
    }

    @Override
    void checkInputs() throws IOException {
        List<Path> inputs = operands.inputs();
        if (!reading.sequence) {
            inputs.stream()
                    .filter(FolderScan::isFolder)
                    .forEach(folder -> ScanFiles.requireNoViews(folder, reading.applyTo(fileOptions())));
            return;
        }
        if (geometry.angles == null) {
            ScanFiles.requireOneSeries(inputs);
        }
        ScanFiles.requireApart(inputs, fields.paths());
    }

    @Override
    OperationFactory operationFactory(CommandContext context) throws IOException {
        geometry.warnOfDistances(context.terminal());
        Optional<double[]> angles = geometry.readAngles(context.files());
        FieldOptions.LineIntegrals lineIntegrals = fields.open(context);
        return (input, file) -> {
            Source views = reading.axes == null ? ViewStack.of(input) : input;
            Header header = views.header();
            if (header.format().channels() != 1) {
                throw new CommandFailedException(
                        "projections are grey, not %s: use texel convert --channels 1".formatted(header.format()));
            }
            if (header.frames() == header.length(Dimension.CHANNEL)) {
                requireNoGaps(input);
            } else if (impliesSequence && reading.axes == null) {
                throw new CommandFailedException("the files are stacks, not views: if each is a whole scan, "
                        + "name a folder as OUT, or give --sequence for a movie");
            }
            Size pages = header.size();
            boolean sinogram = pages.depth() == 1;
            Scan nominal = geometry.scan(
                    Size.of(pages.width(), sinogram ? 1 : pages.height()),
                    geometry.degrees(angles, sinogram ? pages.height() : pages.depth()),
                    geometry.unit(header));
            requireStorable(nominal.unit(), file.path());
            Source integrals = lineIntegrals.of(views, file, withoutProgress(file));
            Scan scan = centred(nominal, integrals, file);
            fields.checkEdges(integrals, scan, file, withoutProgress(file));
            Header volume = volume(scan, sinogram);
            file.announce(geometry.describe(scan, volume));
            return method == Method.FBP
                    ? filtered(integrals, scan, volume, file)
                    : iterated(integrals, scan, volume, file);
        };
    }

    /** Returns an executor for the short looks at a scan that come before its reconstruction. */
    private ChunkExecutor withoutProgress(ResultFile file) {
        return file.executor(memory).withProgress(_ -> {});
    }

    /** With a view missing, even angles would be wrong for all the others. */
    private void requireNoGaps(Source views) {
        if (geometry.angles == null
                && views instanceof ImageFile files
                && !files.filesAfterGaps().isEmpty()) {
            throw new CommandFailedException(
                    "views seem to be missing, since the numbers jump before %s. Even angles would be wrong: give --angles"
                            .formatted(files.filesAfterGaps().getFirst().getFileName()));
        }
    }

    /** The values are per unit of length, and only the voxel size says which. */
    private static void requireStorable(String unit, Path out) {
        if (Images.extensionOf(out).orElse("").startsWith("nii") && !NIFTI_UNITS.contains(unit)) {
            throw new CommandFailedException(
                    "the values would be per %s, a unit that NIfTI cannot store: give --pixel-size in um or mm"
                            .formatted(unit));
        }
    }

    private Source filtered(Source integrals, Scan scan, Header volume, ResultFile file) {
        FilteredBackProjection fbp = FilteredBackProjection.of(scan);
        fbp.warnings().forEach(file::warn);
        return (filter == null ? fbp : fbp.withFilter(filter)).reconstruct(integrals, volume);
    }

    private Source iterated(Source integrals, Scan scan, Header volume, ResultFile file) {
        IterationDomain domain = IterationDomain.of(integrals, scan, volume, withoutProgress(file));
        Projector projector = domain.projector();
        IterativeReconstruction usual = method == Method.CGLS
                ? IterativeReconstruction.cgls(projector)
                : IterativeReconstruction.sirt(projector, lowerBound == null ? Double.NEGATIVE_INFINITY : lowerBound);
        IterativeReconstruction solver = iterations == null ? usual : usual.withIterations(iterations);
        file.checkWritable(volume);
        System.gc(); // The last scan's volume, and what its tasks held, are freed only once they are collected.
        IterativeReconstruction.Result result = solver.reconstruct(domain.integrals(), file.executor(memory));
        file.note("%s's relative residual went from %.3g after the first iteration to %.3g after %d"
                .formatted(
                        solver,
                        result.residuals().getFirst(),
                        result.residuals().getLast(),
                        solver.iterations()));
        return domain.crop(result.volume());
    }

    private Scan centred(Scan scan, Source integrals, ResultFile file) {
        if (centre == null) {
            return scan;
        }
        if (!centre.equalsIgnoreCase(AUTO)) {
            return ScanOptions.centred(scan, Double.parseDouble(centre));
        }
        double column = CentreOfRotation.find(integrals, scan, withoutProgress(file));
        file.note("the centre of rotation is at column " + OptionValues.brief(column));
        return scan.withCentre(column);
    }

    private Header volume(Scan scan, boolean sinogram) {
        Header usual = scan.volume();
        double[] pitch = usual.geometry().orElseThrow().spacing();
        double[] step = spacing == null ? pitch : spacing.inUnit(scan.unit());
        if (spacing != null && spacing.numbers().size() == 2) {
            step[2] = pitch[2];
        }
        Size field = usual.size();
        Size chosen = size != null
                ? size
                : Size.of(
                        covering(field.width(), pitch[0], step[0]),
                        covering(field.height(), pitch[1], step[1]),
                        scan.rows() == 1 ? 1 : covering(field.depth(), pitch[2], step[2]));
        if (scan.rows() == 1 && chosen.depth() > 1) {
            throw new CommandFailedException("a sinogram gives one slice, so --size cannot be " + chosen);
        }
        return scan.volume(sinogram ? Size.of(chosen.width(), chosen.height()) : chosen, step[0], step[1], step[2]);
    }

    /** Returns the number of steps that cover as much as so many of another pitch. */
    private static int covering(int count, double pitch, double step) {
        return Math.max(1, (int) Math.ceil(count * pitch / step - 1e-3));
    }
}
