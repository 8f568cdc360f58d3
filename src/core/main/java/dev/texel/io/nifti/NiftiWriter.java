package dev.texel.io.nifti;

import static dev.texel.io.nifti.NiftiField.*;

import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Geometry.World;
import dev.texel.data.Header;
import dev.texel.data.Lineage;
import dev.texel.io.spi.ArrayEncoder;
import dev.texel.io.spi.ArrayLayout;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.ParallelGzip;
import dev.texel.io.spi.Payload;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes a single file. */
final class NiftiWriter {
    private final Header header;
    private final OutputFile output;
    private final NiftiType type;
    private final Optional<NiftiNote> note;
    private final ArrayLayout axes;
    private final NiftiHeader fields;
    private final List<NiftiExtension> extensions = new ArrayList<>();

    NiftiWriter(Header header, OutputFile output) {
        this.header = header;
        this.output = output;
        this.type = NiftiType.of(header.format()).orElseThrow();
        this.note = header.metadata(NiftiNote.class);
        // The channels of a pixel that no type holds become the fifth axis.
        boolean apart = header.format().channels() > type.channels;
        this.axes = ArrayLayout.of(NiftiHeader.AXES.replace('C', apart ? 'S' : 'C'), header);
        this.fields =
                NiftiHeader.blank(note.filter(it -> it.fields().isVersion2()).isPresent()
                        || axes.lengths().stream().anyMatch(length -> length > Short.MAX_VALUE));
    }

    void write(Payload payload, boolean packed) throws IOException {
        describe();
        String order = axes.reversed().letters() + (type.isColour() ? "S" : "");
        if (packed) {
            ParallelGzip.write(output, stream -> {
                writeHeader(stream);
                ArrayEncoder.stream(payload, order, output, stream);
            });
        } else {
            writeHeader(output);
            ArrayEncoder.write(payload, order, output);
        }
    }

    private void writeHeader(OutputStream stream) throws IOException {
        stream.write(fields.bytes().array());
        stream.write(new byte[] {(byte) (extensions.isEmpty() ? 0 : 1), 0, 0, 0});
        for (NiftiExtension extension : extensions) {
            extension.writeTo(stream);
        }
    }

    private void describe() {
        fields.set(
                DIM,
                IntStream.rangeClosed(0, 7)
                        .mapToDouble(i -> i == 0 ? rank() : axes.lengths().get(i - 1))
                        .toArray());
        fields.set(DATATYPE, type.code);
        fields.set(BITPIX, Byte.SIZE * type.component.bytes() * type.channels);
        fields.set(SCL_SLOPE, type.isColour() ? 1 : header.calibration().scale());
        fields.set(SCL_INTER, type.isColour() ? 0 : header.calibration().offset());
        fields.set(PIXDIM, 1, 1, 1, 1, 1, 1, 1, 1);
        header.geometry().ifPresent(geometry -> NiftiPlacement.write(geometry, note, fields, output));
        describeTime();
        header.metadata(NiftiNote.Remarks.class).ifPresent(this::carry);
        if (header.holdsLabels() && !NiftiReader.LABELS.contains(fields.code(INTENT_CODE))) {
            fields.set(INTENT_CODE, NiftiReader.LABELS.getFirst());
        }
        World world = header.geometry().map(Geometry::world).orElse(World.IMAGE);
        if (world == World.LPS && fields.get(DIM, 5) > 1 && !fields.says(INTENT_CODE)) {
            fields.set(INTENT_CODE, NiftiReader.VECTOR);
        }
        if (world == World.STAGE) {
            extensions.add(NiftiExtension.STAGE);
        }
        fields.set(
                VOX_OFFSET,
                fields.length()
                        + 4
                        + extensions.stream().mapToInt(NiftiExtension::length).sum());
    }

    /** A last axis of length 1 is written only if the input had it. */
    private int rank() {
        int rank = header.size().dimensions();
        for (int axis = 4; axis <= axes.lengths().size(); axis++) {
            char letter = axes.letters().charAt(axis - 1);
            boolean inherited = header.axes().indexOf(letter) >= 0
                    && note.filter(it -> it.asRead().axes().indexOf(letter) >= 0)
                            .isPresent();
            rank = axes.length(letter) > 1 || inherited ? axis : rank;
        }
        return rank;
    }

    private void describeTime() {
        Optional<NiftiHeader> same = note.filter(it -> it.asRead().has(Dimension.TIME) == header.has(Dimension.TIME)
                        && it.asRead().timeStep().equals(header.timeStep()))
                .map(NiftiNote::fields);
        int unit = 0;
        if (same.isPresent()) {
            fields.setAt(PIXDIM, 4, same.get().get(PIXDIM, 4));
            unit = same.get().code(XYZT_UNITS) & NiftiReader.TIME_UNIT_BITS;
        } else if (header.timeStep().isPresent()) {
            fields.setAt(PIXDIM, 4, header.timeStep().getAsDouble());
            unit = NiftiReader.SECONDS;
        }
        fields.set(XYZT_UNITS, fields.code(XYZT_UNITS) | unit);
        note.ifPresent(this::describeStart);
    }

    /** A crop starts later by the time points that it drops, in the input's unit. */
    private void describeStart(NiftiNote input) {
        NiftiHeader old = input.fields();
        List<Integer> times = Lineage.points(input.asRead(), header, Dimension.TIME);
        boolean sameStep = header.timeStep().isEmpty()
                || header.timeStep().equals(input.asRead().timeStep());
        if (times.isEmpty() || !sameStep) {
            if (old.says(TOFFSET)) {
                output.leaveOut("the time of the first frame");
            }
            return;
        }
        int unit = old.code(XYZT_UNITS) & NiftiReader.TIME_UNIT_BITS;
        boolean knowsStep = unit != 0 || input.asRead().timeStep().isPresent();
        double dropped = knowsStep && times.getFirst() > 0 ? times.getFirst() * old.get(PIXDIM, 4) : 0;
        fields.set(TOFFSET, old.get(TOFFSET, 0) + dropped);
        if (fields.says(TOFFSET)) {
            fields.set(XYZT_UNITS, fields.code(XYZT_UNITS) | unit);
        }
    }

    private void carry(NiftiNote.Remarks remarks) {
        NiftiHeader old = remarks.note().fields();
        Header before = remarks.note().asRead();
        fields.copy(old, DESCRIP, AUX_FILE);
        if (Lineage.keepsRange(header)) {
            fields.copy(old, CAL_MIN, CAL_MAX);
        }
        if (fields.get(DIM, 5) == before.length(Dimension.CHANNEL) && header.holdsLabels() == before.holdsLabels()) {
            fields.copy(old, INTENT_CODE, INTENT_NAME, INTENT_P);
        } else if (old.says(INTENT_CODE, INTENT_NAME, INTENT_P)) {
            output.leaveOut("the intent");
        }
        boolean sameGrid =
                header.size().equals(before.size()) && header.geometry().equals(before.geometry());
        // Most scans name the directions of their encoding. A new grid has none, so only the timing is a loss.
        if (sameGrid) {
            fields.copy(old, DIM_INFO, SLICE_CODE, SLICE_DURATION, SLICE_START, SLICE_END);
        } else if (old.says(SLICE_CODE, SLICE_DURATION)) {
            output.leaveOut("the timing of the input's slices");
        }
        boolean same = sameGrid
                && header.frames() == before.frames()
                && header.format().equals(before.format());
        for (NiftiExtension extension : remarks.extensions()) {
            if (same || extension.outlivesItsGrid()) {
                extensions.add(extension);
            } else {
                output.leaveOut("the NIfTI extensions that describe the input's grid");
            }
        }
    }
}
