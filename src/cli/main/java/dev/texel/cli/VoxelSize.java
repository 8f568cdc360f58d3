package dev.texel.cli;

import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Gives an input the voxel size that the user knows it to have. */
final class VoxelSize {
    private static final Set<String> PRINTERS_UNITS = Set.of("inch", "cm");

    /** The kinds of file that mostly hold patients, who are measured in millimetres. */
    private static final Set<String> MEDICAL_KINDS = Set.of("NIfTI", "NRRD");

    private static final Set<String> MEDICAL_ENDINGS = Set.of("nii", "nii.gz", "nrrd", "nhdr");

    private VoxelSize() {}

    /** Tells whether a spacing has a unit of length, and is more than a resolution for printing. */
    static boolean isMeasured(Geometry geometry) {
        boolean forPrinting = geometry.world() == Geometry.World.IMAGE && PRINTERS_UNITS.contains(geometry.unit());
        return geometry.unitInMetres().isPresent() && !forPrinting;
    }

    /** Returns a file's header with another spacing. Its origin and direction stay. */
    static Header apply(Lengths size, ImageFile file, Optional<Path> output) {
        Header header = file.header();
        Geometry given = size.asSpacing(header, "--voxel-size");
        Geometry old = header.geometry().orElse(given);
        String unit = !size.unit().isEmpty() ? size.unit() : isMeasured(old) ? old.unit() : usualUnit(file, output);
        Geometry placed =
                old.unitInMetres().isPresent() ? old.inUnit(unit) : Geometry.of(old.world(), unit, old.matrix());
        double[] spacing = given.spacing();
        return header.withGeometry(placed.withSpacing(spacing[0], spacing[1], spacing[2]));
    }

    private static String usualUnit(ImageFile file, Optional<Path> output) {
        boolean medical = MEDICAL_KINDS.contains(file.kind())
                || output.flatMap(Images::extensionOf)
                        .filter(MEDICAL_ENDINGS::contains)
                        .isPresent();
        return medical ? "mm" : "µm";
    }
}
