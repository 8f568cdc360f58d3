package dev.texel.cli;

import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.ops.Transform;
import dev.texel.ops.Warp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "resample",
        header = "Puts an image on another grid, and keeps everything in its place in the world.",
        description = "With neither --like nor --spacing, the grid is the field's, or else the input's own.",
        footer = {
            "  texel resample t2.nii.gz on-t1.nii.gz --like t1.nii.gz",
            "  texel resample labels.nrrd fine.nrrd --spacing 0.5mm --filter nearest",
            "  texel resample moving.nii.gz aligned.nii.gz --like fixed.nii.gz --matrix=affine.txt --type float32"
        })
final class ResampleCommand extends WarpCommand {
    @Option(names = "--like", paramLabel = "REFERENCE", order = 1, description = "An image whose grid the result gets.")
    @Nullable
    Path like;

    @Option(
            names = "--spacing",
            paramLabel = "X,Y,Z",
            order = 2,
            converter = Lengths.Positive.class,
            description =
                    "The result's voxel size, in the input's unit unless one follows. One number serves all axes.")
    @Nullable
    Lengths spacing;

    @Option(
            names = "--matrix",
            paramLabel = "NUMBERS",
            order = 3,
            description = "12 or 16 numbers row by row, or a text file of them. It takes a place of the input to its "
                    + "place in the result, in the input's unit, and in RAS for a patient.")
    @Nullable
    String matrix;

    @Option(names = "--inverse", order = 4, description = "The matrix takes the result to the input, as ITK's do.")
    boolean inverse;

    @Option(names = "--lps", order = 5, description = "The matrix is in LPS, as ITK's are.")
    boolean lps;

    @Option(
            names = "--field",
            paramLabel = "FILE",
            order = 6,
            description = "A displacement field: each place of the result is taken from that place plus its vector.")
    @Nullable
    Path field;

    @Mixin
    TypeOption type = new TypeOption();

    @Mixin
    MatrixReport report = new MatrixReport();

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(like == null || spacing == null, "give either --like or --spacing");
        UsageException.require(
                like != null || spacing != null || matrix != null || field != null,
                "give --like, --spacing, --matrix or --field");
        UsageException.require(!inverse || matrix != null, "--inverse is for --matrix");
        UsageException.require(!lps || matrix != null, "--lps is for --matrix");
        UsageException.require(!report.wanted || field == null, "a warp with --field has no matrix to print");
    }

    @Override
    WarpFactory warpFactory(CommandContext context) throws IOException {
        Optional<Transform> motion = matrix == null ? Optional.empty() : Optional.of(WorldMatrix.read(matrix));
        Optional<Source> vectors = field == null ? Optional.empty() : Optional.of(context.openShared(field));
        Optional<Header> grid = like != null
                ? Optional.of(context.openShared(like).header())
                : vectors.map(Source::header).filter(header -> header.geometry().isPresent());
        return (source, file) -> {
            Warp placed =
                    spacing != null ? respaced(source, spacing) : Warp.resample(source, grid.orElse(source.header()));
            Warp moved = motion.map(given -> placed.movedBy(inRas(given, source.header())))
                    .orElse(placed);
            return report.of(vectors.map(moved::displacedBy).orElse(moved), file);
        };
    }

    @Override
    Source finish(Warp warp, Source input, ResultFile file) {
        return type.apply(warp, warp::withComponent, input.header(), 1, file);
    }

    @Override
    Header resultHeader(Warp warp) {
        return (type.type == null ? warp : warp.withComponent(type.type)).header();
    }

    private static Warp respaced(Source source, Lengths spacing) {
        Geometry wanted = spacing.asSpacing(source.header(), "--spacing");
        Optional<String> unit = source.header().geometry().map(Geometry::unit);
        if (!spacing.unit().isEmpty() && unit.equals(Optional.of(""))) {
            throw new CommandFailedException(
                    "the voxel size has no unit, so --spacing cannot be in %s: give it one with --voxel-size"
                            .formatted(spacing.unit()));
        }
        double[] steps = wanted.inUnit(unit.orElse("")).spacing();
        return Warp.resample(source, steps[0], steps[1], steps[2]);
    }

    /** ITK takes the axes of an image that is no patient's as they are, so only a patient's need turning. */
    private Transform inRas(Transform given, Header source) {
        Transform halfTurn = Transform.scaling(-1, -1);
        boolean turns =
                lps && source.geometry().filter(it -> it.world().isAnatomical()).isPresent();
        Transform ras = turns ? halfTurn.then(given).then(halfTurn) : given;
        return inverse ? ras.inverse() : ras;
    }
}
