package dev.texel.io.nifti;

import static dev.texel.io.nifti.NiftiField.*;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Dimension;
import dev.texel.data.Geometry.World;
import dev.texel.data.Header;
import dev.texel.io.spi.ArrayDecoder;
import dev.texel.io.spi.ArrayLayout;
import dev.texel.io.spi.ByteStore;
import dev.texel.io.spi.Compressed;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.Gunzip;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.RawPlanes;
import dev.texel.io.spi.Unpacked;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Opens a single file, or the header of a pair. */
record NiftiReader(InputFile input, NiftiHeader fields) {
    /** The intent under which ITK and ANTs write displacement fields, whose vectors are in LPS. */
    static final int VECTOR = 1007;

    /** The intents LABEL and NEURONAME, under which the numbers name regions. */
    static final List<Integer> LABELS = List.of(1002, 1003);

    static final int TIME_UNIT_BITS = 0x38;
    static final int SECONDS = 8;

    /** Returns the header that a file starts with, whether or not it is packed. */
    static Optional<NiftiHeader> headerOf(InputFile input) throws IOException {
        return NiftiHeader.in(fromStart(input, stream -> stream.readNBytes(NiftiHeader.LENGTH_2)));
    }

    private static <T> T fromStart(InputFile input, Gunzip.Use<T> use) throws IOException {
        return input.startsWith(Gunzip.MAGIC) ? new Gunzip(input, 0).read(use) : use.apply(input.stream(0));
    }

    Decoder open() throws IOException {
        long length = fromStart(input, stream -> stream.readNBytes(fields.length())).length;
        if (length < fields.length()) {
            throw input.bad("the file is cut off: it ends within its header");
        }
        if (!fields.magic().matches(fields.isVersion2() ? "n[+i]2\0" : "n[+i]1\0")) {
            throw input.bad("the header lacks NIfTI's mark, so it is damaged, or is Analyze 7.5, which does not say"
                    + " which side is left: convert it to NIfTI");
        }
        boolean single = fields.magic().charAt(1) == '+';
        double offset = fields.get(VOX_OFFSET, 0);
        if (!(offset >= 0 && offset == Math.rint(offset) && offset < 1L << 50)) {
            throw input.bad("the header is corrupt: it has the voxels start at byte " + offset);
        }
        // Some programs leave the offset at 0.
        long start = single ? Math.max((long) offset, fields.length() + 4) : (long) offset;
        List<NiftiExtension> extensions = fromStart(input, stream -> {
            stream.skipNBytes(fields.length());
            return NiftiExtension.read(
                    stream,
                    single ? start - fields.length() : Long.MAX_VALUE,
                    fields.bytes().order(),
                    input);
        });
        NiftiType type = NiftiType.withCode(fields.code(DATATYPE))
                .orElseThrow(
                        () -> input.bad("the datatype is %d, but only integers, float32, float64, RGB and RGBA are read"
                                .formatted(fields.code(DATATYPE))));
        ArrayLayout layout = layout(type);
        Header header = header(layout, type, extensions.remove(NiftiExtension.STAGE));
        var note = new NiftiNote(fields, header);
        var remarks = new NiftiNote.Remarks(note, List.copyOf(extensions));
        header = remarks.isEmpty() ? header.plus(note) : header.plus(note).plus(remarks);

        InputFile data = single ? input : input.closeLater(input.openNeighbour(dataName()));
        boolean packed = single ? input.startsWith(Gunzip.MAGIC) : dataName().endsWith(".gz");
        ByteStore voxels = voxels(data, packed, start, RawPlanes.bytes(header));
        Decoder decoder = ArrayDecoder.of(
                packed ? header.plus(new Compressed()) : header,
                layout,
                fields.bytes().order(),
                voxels);
        return type == NiftiType.UINT64 ? ArrayDecoder.unsigned(decoder) : decoder;
    }

    private String dataName() throws FileRefusedException {
        String own =
                input.path().map(path -> String.valueOf(path.getFileName())).orElse("");
        String name = own.replaceFirst("(?i)(\\.hdr)?(\\.gz)?$", "") + (own.contains(".HDR") ? ".IMG" : ".img");
        boolean packed = own.toLowerCase(Locale.ROOT).endsWith(".gz") || !Files.exists(input.neighbour(name));
        return packed && Files.exists(input.neighbour(name + ".gz")) ? name + ".gz" : name;
    }

    private ByteStore voxels(InputFile data, boolean packed, long start, double bytes) throws IOException {
        if (packed) {
            Gunzip gunzip = new Gunzip(data, 0);
            gunzip.requireBytes(start + bytes);
            return new Unpacked(input, (long) bytes, target -> gunzip.copy(start, (long) bytes, target));
        }
        data.requireBytes(start, bytes);
        if (start + bytes < data.size()) {
            input.ignoreBytes(data.size() - start - bytes, "the pixels");
        }
        return data.from(start);
    }

    /** An axis of length 1 that only holds the place of a later one is no axis of the dataset. */
    private ArrayLayout layout(NiftiType type) throws FileRefusedException {
        int rank = fields.code(DIM);
        if (rank < 1 || rank > NiftiHeader.AXES.length()) {
            throw input.bad("the header is corrupt: it has %d axes, but NIfTI has 1 to 7".formatted(rank));
        }
        StringBuilder letters = new StringBuilder("S");
        List<Integer> lengths = new ArrayList<>(List.of(type.channels));
        for (int axis = 1; axis <= rank; axis++) {
            int length = input.axis("length of axis " + axis, (long) fields.get(DIM, axis));
            if (length > 1 || axis <= 2 || axis == rank) {
                letters.append(NiftiHeader.AXES.charAt(axis - 1));
                lengths.add(length);
            }
        }
        return new ArrayLayout(letters.toString(), lengths).reversed();
    }

    private Header header(ArrayLayout layout, NiftiType type, boolean onStage) throws FileRefusedException {
        Header header = layout.header(type.component, input);
        header = type.isColour()
                ? header.withAlpha(type.channels == 4 ? Alpha.STRAIGHT : Alpha.NONE)
                : header.withoutWhite().withCalibration(calibration());
        header = header.withLabels(LABELS.contains(fields.code(INTENT_CODE)));
        boolean field = fields.code(INTENT_CODE) == VECTOR && header.has(Dimension.CHANNEL);
        World world = onStage ? World.STAGE : field ? World.LPS : World.RAS;
        header = NiftiPlacement.read(fields, world, input)
                .map(header::withGeometry)
                .orElse(header);
        double step = timeStep();
        return step > 0 && Double.isFinite(step) ? header.withTimeStep(step) : header;
    }

    private Calibration calibration() {
        double slope = fields.get(SCL_SLOPE, 0);
        double intercept = fields.get(SCL_INTER, 0);
        if (slope == 0 || !Double.isFinite(slope)) {
            return Calibration.NONE;
        }
        return new Calibration(slope, Double.isFinite(intercept) ? intercept : 0);
    }

    /** Returns seconds, or 0. A step of 1 with no unit is what programs write when they know none. */
    private double timeStep() {
        double step = fields.decimal(fields.get(PIXDIM, 4));
        return switch (fields.code(XYZT_UNITS) & TIME_UNIT_BITS) {
            case 0 -> step == 1 ? 0 : step;
            case SECONDS -> step;
            case 2 * SECONDS -> step / 1e3;
            case 3 * SECONDS -> step / 1e6;
            default -> 0; // a spectrum, in hertz or the like
        };
    }
}
