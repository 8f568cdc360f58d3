package dev.texel.io.nifti;

import static dev.texel.io.nifti.NiftiField.*;

import dev.texel.data.Geometry;
import dev.texel.data.Geometry.World;
import dev.texel.io.spi.Affines;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Between a geometry and a header's three ways to say it: the sform, the qform, and the spacing alone. */
final class NiftiPlacement {
    /** The codes from this on name a template, such as MNI's. */
    static final int FIRST_TEMPLATE = 3;

    static final int SPACE_UNIT_BITS = 7;

    private static final int SCANNER = 1;
    private static final int LAST_CODE = 5;
    private static final List<String> UNITS = List.of("", "m", "mm", "µm");

    private NiftiPlacement() {}

    /** Returns the code of the form that counts, or 0. */
    static int chosenCode(NiftiHeader fields) {
        return code(fields, SFORM_CODE) > 0 ? code(fields, SFORM_CODE) : code(fields, QFORM_CODE);
    }

    private static int code(NiftiHeader fields, NiftiField field) {
        int code = fields.code(field);
        return code < 0 || code > LAST_CODE ? 0 : code;
    }

    static Optional<Geometry> read(NiftiHeader fields, World world, InputFile input) throws FileRefusedException {
        int unitCode = fields.code(XYZT_UNITS) & SPACE_UNIT_BITS;
        String unit = unitCode == 0 || unitCode >= UNITS.size() ? "mm" : UNITS.get(unitCode);
        double[] spacing = spacing(fields);
        if (chosenCode(fields) == 0) {
            Arrays.setAll(spacing, i -> fields.decimal(spacing[i]));
            boolean blank = unitCode == 0 && Arrays.equals(spacing, new double[] {1, 1, 1});
            return blank ? Optional.empty() : Optional.of(Geometry.ofSpacing(spacing[0], spacing[1], spacing[2], unit));
        }
        double[] matrix = matrix(fields, input);
        return Optional.of(
                world == World.STAGE
                        ? Geometry.of(
                                world,
                                unit,
                                Arrays.stream(matrix).map(fields::decimal).toArray())
                        : Geometry.of(World.RAS, unit, matrix).inWorld(world));
    }

    private static double[] spacing(NiftiHeader fields) {
        return Arrays.stream(fields.get(PIXDIM), 1, 4)
                .map(step -> step == 0 || !Double.isFinite(step) ? 1 : Math.abs(step))
                .toArray();
    }

    private static double[] matrix(NiftiHeader fields, InputFile input) throws FileRefusedException {
        if (code(fields, SFORM_CODE) > 0) {
            double[] sform = fields.get(SROW);
            if (!Affines.isUsable(sform) && (fields.code(DIM) < 3 || fields.get(DIM, 3) == 1)) {
                Affines.complete(sform, 2);
            }
            if (Affines.isUsable(sform)) {
                return sform;
            }
            if (code(fields, QFORM_CODE) == 0) {
                throw input.bad("the header is corrupt: its sform is flat, or not finite");
            }
            input.warn("the sform is flat or not finite, so the qform is used");
        }
        double[] qform = Qform.read(fields, spacing(fields));
        if (!Affines.isUsable(qform)) {
            throw input.bad("the header is corrupt: its qform is flat, or not finite");
        }
        return qform;
    }

    /** Sets the forms, the spacing and its unit. */
    static void write(Geometry given, Optional<NiftiNote> note, NiftiHeader fields, OutputFile output) {
        Geometry geometry = inKnownUnit(given, output);
        geometry = geometry.world() == World.LPS ? geometry.inWorld(World.RAS) : geometry;
        fields.set(XYZT_UNITS, Math.max(0, UNITS.indexOf(geometry.unit())));
        double[] spacing = geometry.spacing();
        fields.set(PIXDIM, 1, spacing[0], spacing[1], spacing[2]);
        if (geometry.world() == World.IMAGE) {
            return;
        }
        Optional<NiftiHeader> old = note.map(NiftiNote::fields).filter(it -> chosenCode(it) > 0);
        if (old.isPresent() && note.orElseThrow().asRead().geometry().equals(Optional.of(given))) {
            fields.copy(old.get(), QFORM_CODE, SFORM_CODE, QUATERN, QOFFSET, SROW);
            fields.set(PIXDIM, Arrays.copyOf(old.get().get(PIXDIM), 4));
            return;
        }
        int code = old.map(NiftiPlacement::chosenCode).orElse(SCANNER);
        fields.set(SFORM_CODE, code);
        fields.set(SROW, geometry.matrix());
        Optional<NiftiHeader> withQform = old.filter(it -> code(it, QFORM_CODE) > 0);
        if (withQform.filter(it -> !formsAgree(it)).isPresent()) {
            output.leaveOut("the input's second placement, in its qform");
        }
        if (Qform.holds(geometry)) {
            fields.set(
                    QFORM_CODE,
                    withQform
                            .filter(NiftiPlacement::formsAgree)
                            .map(it -> it.code(QFORM_CODE))
                            .orElse(code));
            Qform.write(geometry, fields);
        }
    }

    /** A quaternion in floats is good to about a thousandth, near a half turn. */
    private static boolean formsAgree(NiftiHeader fields) {
        double[] spacing = spacing(fields);
        double[] qform = Qform.read(fields, spacing);
        double[] sform = fields.get(SROW);
        return code(fields, SFORM_CODE) == 0
                || IntStream.range(0, 12).allMatch(i -> Math.abs(qform[i] - sform[i]) < 0.01 * spacing[i % 4 % 3]);
    }

    private static Geometry inKnownUnit(Geometry geometry, OutputFile output) {
        if (UNITS.contains(geometry.unit())) {
            return geometry;
        }
        if (geometry.unitInMetres().isEmpty()) {
            output.leaveOut("the unit '" + geometry.unit() + "'");
            return geometry;
        }
        return geometry.inUnit(geometry.unitInMetres().getAsDouble() < 1e-6 ? "µm" : "mm");
    }
}
