package dev.texel.io.nrrd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.data.Alpha;
import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Geometry.World;
import dev.texel.data.Header;
import dev.texel.data.Lineage;
import dev.texel.io.spi.Affines;
import dev.texel.io.spi.ArrayLayout;
import dev.texel.io.spi.OutputFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The lines of the header that a dataset is written under. As in {@link NrrdFields}, each character is a byte. */
final class NrrdDescription {
    /** Keys in which 3D Slicer and ITK repeat the grid. */
    private static final String GRID_KEY =
            "(Segment\\d+_Extent|Segmentation_ReferenceImageExtentOffset|ITK_original_\\w+|[qs]to_xyz|srow_.|(pix)?dim\\[\\d]):=.*";

    /** Keys that list something for each frame. */
    private static final String FRAME_KEY =
            "(DWMRI_\\S+|modality(?=:=DWMRI)|MultiVolume\\.\\w+|axis \\d+ index \\w+|Segment\\d+_Layer):=.*";

    private final Header header;
    private final Optional<NrrdNote> note;
    private final NrrdSpace space;
    private final String letters;
    private final List<String> lines = new ArrayList<>();

    NrrdDescription(Header header) {
        this.header = header;
        this.note = header.metadata(NrrdNote.class);
        this.space = header.geometry().map(this::space).orElse(NrrdSpace.NONE);
        this.letters = letters();
    }

    /** Returns the letters of the axes, slowest first. */
    String order() {
        return new StringBuilder(letters).reverse().toString();
    }

    /** The input's space stays, so that its vectors, gradients and measurement frame still hold. */
    private NrrdSpace space(Geometry geometry) {
        World world = geometry.world();
        if (world == World.IMAGE) {
            return NrrdSpace.NONE;
        }
        double[] m = geometry.matrix();
        boolean flat = header.size().dimensions() == 2 && m[8] == 0 && m[9] == 0 && m[11] == 0;
        boolean measured = !geometry.unit().isEmpty();
        NrrdSpace usual = switch (world) {
            case RAS -> new NrrdSpace(NrrdSpace.RAS, 3);
            case LPS -> new NrrdSpace(NrrdSpace.LPS, 3);
            default -> new NrrdSpace("", flat && measured ? 2 : 3);
        };
        NrrdSpace old = note.map(NrrdNote::space).orElse(NrrdSpace.NONE);
        if (old.world().isAnatomical() != world.isAnatomical() || (old.dimension() == 2 && !flat)) {
            return usual;
        }
        if (old.name().equals(NrrdSpace.IMPLIED_LPS)) {
            return !measured && (old.dimension() == 2 || header.has(Dimension.TIME))
                    ? old
                    : new NrrdSpace(NrrdSpace.LPS, 3);
        }
        return old.isNamed() ? new NrrdSpace(old.name(), old.lengths()) : usual;
    }

    /** ITK wants as many axes as the space has, and 3D Slicer wants a field's vectors first. */
    private String letters() {
        String needed = (space.dimension() == 4 ? "T" : "")
                + ArrayLayout.of(header.axes(), header).squeezed().letters()
                + "XYZ".substring(0, Math.max(header.size().dimensions(), space.lengths()));
        String inherited = note.map(it -> it.letters().replaceAll("[^" + needed + header.axes() + "]", ""))
                .orElse("");
        if (needed.chars().allMatch(letter -> inherited.indexOf(letter) >= 0)) {
            return inherited;
        }
        return (isVector('C') ? "SCXYZTPI" : "SXYZCTPI").replaceAll("[^" + needed + "]", "");
    }

    private boolean isVector(char letter) {
        int length = length(letter);
        return header.format().component().isFloat() && space.lengths() == length && length > 1;
    }

    private int length(char letter) {
        return ArrayLayout.of(String.valueOf(letter), header).length(letter);
    }

    /** Returns the header, up to the line that names a data file. */
    String text(boolean packed, OutputFile output) {
        lines.clear();
        lines.add("NRRD0005");
        lines.add("type: " + NrrdType.of(header.format().component()).orElseThrow().spelling);
        lines.add("dimension: " + letters.length());
        perAxis("sizes", "", letter -> String.valueOf(length(letter)));
        perAxis("kinds", "", this::kind);
        perAxis("labels", "\"\"", letter -> quoted(label(letter)));
        perAxis(
                "centers",
                "???",
                letter -> old(letter)
                        .map(NrrdAxis::centre)
                        .filter(it -> it.matches("cell|node"))
                        .orElse("???"));
        describeGrid();
        if (note.filter(it -> hasGridOf(it.asRead())).isPresent()) {
            perAxis(
                    "thicknesses",
                    "nan",
                    letter -> number(old(letter).map(NrrdAxis::thickness).orElse(Double.NaN)));
        } else if (note.filter(it -> it.axes().stream().anyMatch(axis -> axis.thickness() > 0))
                .isPresent()) {
            output.leaveOut("the thickness of the input's slices");
        }
        lines.add("endian: little");
        lines.add("encoding: " + (packed ? "gzip" : "raw"));
        header.metadata(NrrdNote.Remarks.class).ifPresent(remarks -> carry(remarks, output));
        return String.join("\n", lines) + "\n";
    }

    private Optional<NrrdAxis> old(char letter) {
        return note.flatMap(it -> it.axis(letter)).filter(axis -> isSpatial(letter) || axis.size() == length(letter));
    }

    private static boolean isSpatial(char letter) {
        return letter >= 'X';
    }

    /** ITK refuses a time axis beside directions in space, so there it is a list, and its label says what of. */
    private String kind(char letter) {
        String old = old(letter).map(NrrdAxis::kind).orElse("");
        if (isSpatial(letter) || isInSpace(letter)) {
            return old.equals("space") ? old : "domain";
        }
        return switch (letter) {
            case 'T' -> space.dimension() == 0 || old.equals("time") ? "time" : "list";
            case 'S' ->
                isColour()
                        ? (length('S') == 3 ? "RGB-color" : header.alpha() == Alpha.NONE ? "4-color" : "RGBA-color")
                        : "vector";
            case 'C' -> !old.matches("(?i)|domain|space") ? old : isVector('C') ? "vector" : "list";
            default -> "list";
        };
    }

    private boolean isColour() {
        return length('S') >= 3 && header.white().isPresent() && !isVector('S');
    }

    private String label(char letter) {
        return switch (letter) {
            case 'T' ->
                kind('T').equals("list")
                        ? "time"
                        : old('T').map(NrrdAxis::label).orElse("");
            case 'S' -> isColour() ? "" : "sample";
            case 'P' -> "position";
            case 'I' -> "page";
            default -> old(letter).map(NrrdAxis::label).orElse("");
        };
    }

    /** Tells whether an axis has a direction in the space, and so no spacing or unit of its own. */
    private boolean isInSpace(char letter) {
        return isSpatial(letter) ? space.dimension() > 0 : letter == 'T' && space.dimension() == 4;
    }

    private double spacing(char letter) {
        if (isSpatial(letter)) {
            return header.geometry().map(it -> it.spacing()[letter - 'X']).orElse(Double.NaN);
        }
        double old =
                old(letter).filter(NrrdAxis::isMeasured).map(NrrdAxis::spacing).orElse(Double.NaN);
        return letter == 'T' ? header.timeStep().orElse(old) : old;
    }

    private String unit(char letter) {
        if (isSpatial(letter)) {
            // Some readers take only ASCII.
            return header.geometry()
                    .map(Geometry::unit)
                    .orElse("")
                    .replace("µm", "um")
                    .replace("Å", "angstrom");
        }
        return letter == 'T' && header.timeStep().isPresent()
                ? "s"
                : old(letter).map(NrrdAxis::unit).orElse("");
    }

    private void describeGrid() {
        perAxis("spacings", "nan", letter -> number(isInSpace(letter) ? Double.NaN : spacing(letter)));
        perAxis("units", "\"\"", letter -> quoted(isInSpace(letter) ? "" : unit(letter)));
        if (space.dimension() == 0) {
            return;
        }
        Geometry geometry = header.geometry().orElseThrow().inWorld(space.world());
        double[] matrix = space.converted(geometry.matrix());
        String time = "(0,0,0," + number(header.timeStep().orElse(1)) + ")";
        lines.add(space.isNamed() ? "space: " + space.name() : "space dimension: " + space.dimension());
        perAxis(
                "space directions",
                "",
                letter -> !isInSpace(letter) ? "none" : letter == 'T' ? time : vector(matrix, letter - 'X'));
        lines.add("space origin: " + vector(matrix, 3));
        if (!geometry.unit().isEmpty()) {
            lines.add("space units:" + (" " + quoted(unit('X'))).repeat(space.dimension()));
        }
    }

    private void carry(NrrdNote.Remarks remarks, OutputFile output) {
        Header before = remarks.asRead();
        boolean sameSpace = note.filter(it -> it.space().equals(space)).isPresent();
        for (String line : remarks.lines()) {
            if (line.matches(GRID_KEY) && !hasGridOf(before)) {
                output.leaveOut("the NRRD keys that describe the input's grid");
            } else if (line.matches(FRAME_KEY) && before.frames() != header.frames()) {
                output.leaveOut("the NRRD keys that describe the input's frames");
            } else if (line.startsWith("measurement frame: ") && !sameSpace) {
                output.leaveOut("the measurement frame");
            } else if (line.matches("old m(in|ax): .*")
                    && !(before.format().equals(header.format()) && Lineage.keepsRange(header))) {
                output.leaveOut("the range that the input was quantised from");
            } else {
                lines.add(line);
            }
        }
    }

    private boolean hasGridOf(Header before) {
        return before.size().equals(header.size()) && before.geometry().equals(header.geometry());
    }

    /** Adds a field with an entry for each axis, unless all are blank. */
    private void perAxis(String name, String blank, Function<Character, String> entry) {
        List<String> entries =
                letters.chars().mapToObj(letter -> entry.apply((char) letter)).toList();
        if (!entries.stream().allMatch(blank::equals)) {
            lines.add(name + ": " + String.join(" ", entries));
        }
    }

    private String vector(double[] matrix, int column) {
        return Arrays.stream(Arrays.copyOf(Affines.column(matrix, column), space.dimension()))
                .mapToObj(NrrdDescription::number)
                .collect(Collectors.joining(",", "(", ")"));
    }

    private static String number(double value) {
        return Double.isNaN(value) ? "nan" : Double.toString(value).replaceFirst("\\.0$", "");
    }

    /** The format escapes quotes alone, so line ends and backslashes cannot be written. */
    private static String quoted(String text) {
        return '"' + bytes(text.replaceAll("[\\p{Cntrl}\\\\]", " ").replace("\"", "\\\"")) + '"';
    }

    static String bytes(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }
}
