package dev.texel.io.tiff;

import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Lineage;
import dev.texel.data.Palette;
import dev.texel.io.spi.OutputFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Describes a dataset as ImageJ does. */
final class ImageJWriter {
    /** The one order of planes that ImageJ takes. */
    static final String ORDER = "PITZC";

    static final String NO_VALUE_UNIT = "Gray Value";

    private static final Set<Component> TYPES = Set.of(
            Component.UINT8, Component.UINT16, Component.INT16, Component.UINT32, Component.INT32, Component.FLOAT32);

    private final Header header;
    private final int channels;
    private final Map<String, Object> lines = new LinkedHashMap<>();
    private final ImageJMetadata metadata = new ImageJMetadata();

    private ImageJWriter(Header header) {
        this.header = header;
        this.channels = header.length(Dimension.CHANNEL);
    }

    static boolean holds(Header header) {
        Format format = header.format();
        return (format.equals(Format.RGB8) || (format.channels() == 1 && TYPES.contains(format.component())))
                && header.length(Dimension.POSITION) == 1
                && header.length(Dimension.PAGE) == 1
                && header.geometry().map(TiffResolution::holds).orElse(true);
    }

    static boolean keepsCalibration(Header header) {
        return header.format().channels() == 1 && header.format().component().isScaled();
    }

    static boolean keepsPalettes(Header header) {
        return !header.isIndexed() && header.palettes().stream().allMatch(Palette::isOpaque);
    }

    static boolean keepsPlacement(Geometry geometry) {
        return geometry.isAlongAxes() && !geometry.world().isAnatomical();
    }

    /** Returns the tags of the first page. The header's planes are in {@link #ORDER}. */
    static List<TiffField> fields(Header header, String caption, OutputFile output) {
        ImageJWriter writer = new ImageJWriter(header);
        writer.addAxes();
        header.geometry().ifPresent(writer::addGeometry);
        header.metadata(ImageJDisplay.class).ifPresent(writer::addDisplay);
        writer.addChannels();
        writer.addCalibration();
        header.metadata(ImageJNotes.class).ifPresent(notes -> writer.addNotes(notes, output));
        List<String> info = new ArrayList<>(
                header.metadata(ImageJNotes.class).map(ImageJNotes::info).orElse(List.of()));
        if (!caption.isEmpty()) {
            info.add("ImageDescription: " + caption); // as ImageJ itself keeps one
        }
        writer.metadata.addTexts(ImageJMetadata.INFO, info.isEmpty() ? info : List.of(String.join("\n", info)));
        List<TiffField> fields = new ArrayList<>(writer.metadata.fields());
        fields.add(TiffField.text(
                TiffTag.DESCRIPTION,
                writer.lines.entrySet().stream()
                        .map(line ->
                                line.getKey() + "=" + escaped(line.getValue().toString()) + "\n")
                        .collect(Collectors.joining())));
        return fields;
    }

    /** ImageJ also searches the whole text for some of its lines, so no value may have an equals sign. */
    private static String escaped(String value) {
        return value.chars()
                .mapToObj(c ->
                        c < ' ' || c > '~' || c == '\\' || c == '=' ? "\\u%04X".formatted(c) : Character.toString(c))
                .collect(Collectors.joining());
    }

    private void addAxes() {
        int slices = header.size().depth();
        int frames = header.length(Dimension.TIME);
        lines.put("ImageJ", "1.11a"); // any version will do, and other programs give this one
        lines.put("images", header.stackedSize().depth());
        lines.put("channels", channels);
        lines.put("slices", slices);
        lines.put("frames", frames);
        lines.values().removeIf(Integer.valueOf(1)::equals);
        if (header.frames() > 1) {
            lines.put("hyperstack", true);
        }
        if (channels > 1) {
            lines.put("mode", header.palettes().isEmpty() ? "grayscale" : "composite");
        }
        header.timeStep().ifPresent(seconds -> lines.put("finterval", seconds));
    }

    private void addGeometry(Geometry geometry) {
        double[] spacing = geometry.spacing();
        // ImageJ shows "um" as µm, and more programs know it than know the escape.
        lines.put("unit", geometry.unit().isEmpty() ? "pixel" : geometry.unit().replace("µm", "um"));
        if (!geometry.guessesZ() && (header.size().dimensions() == 3 || spacing[2] != 1)) {
            lines.put("spacing", spacing[2]);
        }
        for (int axis = 0; axis < 3 && keepsPlacement(geometry); axis++) {
            if (geometry.origin()[axis] != 0) {
                lines.put("xyz".charAt(axis) + "origin", -geometry.origin()[axis] / spacing[axis]);
                if (geometry.world() == Geometry.World.IMAGE) {
                    lines.put(ImageJDescription.UNMEASURED_ORIGIN, true);
                }
            }
        }
    }

    private void addCalibration() {
        Calibration line = header.calibration();
        if (!line.equals(Calibration.NONE) && keepsCalibration(header)) {
            boolean signed = header.format().component() == Component.INT16;
            lines.put("cf", 0);
            lines.put("c0", line.value(signed ? -ImageJDescription.SIGNED_OFFSET : 0));
            lines.put("c1", line.scale());
            lines.put("vunit", NO_VALUE_UNIT);
        }
    }

    private void addChannels() {
        List<String> names = header.names(Dimension.CHANNEL);
        if (!names.isEmpty()) {
            metadata.addTexts(
                    ImageJMetadata.LABELS,
                    IntStream.range(0, header.stackedSize().depth())
                            .mapToObj(plane -> names.get(plane % channels))
                            .toList());
        }
        List<Palette> palettes = header.palettes();
        for (int channel = 0;
                channels > 1 && !palettes.isEmpty() && keepsPalettes(header) && channel < channels;
                channel++) {
            metadata.add(ImageJMetadata.LUTS, ByteBuffer.wrap(ColourMaps.lut(palettes.get(channel % palettes.size()))));
        }
    }

    private boolean hasTheNumbersOf(Header original) {
        return header.format().equals(original.format())
                && header.calibration().equals(original.calibration())
                && Lineage.keepsRange(header);
    }

    private void addDisplay(ImageJDisplay display) {
        lines.putAll(display.settings());
        if (!hasTheNumbersOf(display.original())) {
            return;
        }
        int before = display.original().length(Dimension.CHANNEL);
        List<Integer> kept = new PlaneOrigins(display.original(), header).along(Dimension.CHANNEL);
        List<Double> ranges = display.ranges().size() != 2 * before
                ? List.of()
                : kept.stream()
                        .flatMap(channel -> display.ranges().subList(2 * channel, 2 * channel + 2).stream())
                        .toList();
        // The description's range is only that of the channel that was on show.
        if (channels == before) {
            lines.putAll(display.range());
        } else if (!ranges.isEmpty()) {
            lines.put("min", ranges.get(0));
            lines.put("max", ranges.get(1));
        }
        if (!ranges.isEmpty()) {
            ByteBuffer bytes = ByteBuffer.allocate(ranges.size() * Double.BYTES);
            ranges.forEach(bytes.order(TiffField.ORDER)::putDouble);
            metadata.add(ImageJMetadata.RANGES, bytes);
        }
    }

    private void addNotes(ImageJNotes notes, OutputFile output) {
        metadata.addTexts(ImageJMetadata.PROPERTIES, notes.properties());
        if (!notes.labels().isEmpty()) {
            addLabels(notes.labels(), new PlaneOrigins(notes.original(), header).planes(), output);
        }
        if (hasTheNumbersOf(notes.original())) {
            lines.putAll(notes.calibration());
        } else if (!notes.calibration().isEmpty()) {
            output.leaveOut("ImageJ's unit or curve for the input's values");
        }
    }

    /** ImageJ saves no labels for the planes after the last that has one. */
    private void addLabels(List<String> labels, List<Integer> planes, OutputFile output) {
        if (planes.isEmpty() || !header.names(Dimension.CHANNEL).isEmpty()) {
            output.leaveOut("the labels of the input's planes");
            return;
        }
        metadata.addTexts(
                ImageJMetadata.LABELS,
                planes.stream()
                        .map(plane -> plane < labels.size() ? labels.get(plane) : "")
                        .toList());
    }
}
