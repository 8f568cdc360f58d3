package dev.texel.io.tiff;

import dev.texel.data.Calibration;
import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Palette;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A private tag of JSON, for what neither the standard tags nor the description can say. Most files need none. */
final class TexelNote {
    private static final String START = "{\"texel\":";

    private final Map<String, Object> members = new LinkedHashMap<>(Map.of("texel", 1));

    /** Notes a white that is not the type's. Measurements have none, which is noted as 0. */
    void addWhite(Header header) {
        if (header.calibration().equals(Calibration.NONE)
                && !header.white().equals(header.format().component().white())) {
            members.put("white", header.white().orElse(0));
        }
    }

    /** Notes what a palette is for, if its colours would suggest otherwise. */
    void addPurpose(Palette palette, int size) {
        if (ColourMaps.palette(ColourMaps.resized(palette, size)).isForDisplay() != palette.isForDisplay()) {
            members.put("paletteIsForDisplay", palette.isForDisplay());
        }
    }

    /** Notes the voxel size, the time step and the names. */
    void addAxes(Header header) {
        header.geometry().ifPresent(geometry -> {
            members.put("spacing", geometry.spacing());
            members.put("unit", geometry.unit());
        });
        header.timeStep().ifPresent(seconds -> members.put("timeStep", seconds));
        for (Dimension dimension : Dimension.values()) {
            if (!header.names(dimension).isEmpty()) {
                members.put("names" + dimension.letter(), header.names(dimension));
            }
        }
    }

    Optional<TiffField> field() {
        return members.size() == 1
                ? Optional.empty()
                : Optional.of(TiffField.text(TiffTag.TEXEL_NOTE, TiffJson.write(members)));
    }

    static Map<String, Object> read(TiffDirectory tags) throws IOException {
        String text = tags.text(TiffTag.TEXEL_NOTE);
        return text.startsWith(START) ? TiffJson.read(text) : Map.of();
    }

    static Header describe(Header plain, TiffDirectory tags) throws IOException {
        Map<String, Object> note = read(tags);
        Header header = plain;
        if (note.get("white") instanceof Double white) {
            header = TiffResolution.isLength(white) ? header.withWhite(white) : header.withoutWhite();
        }
        if (note.get("paletteIsForDisplay") instanceof Boolean isForDisplay) {
            header = header.withPalettes(header.palettes().stream()
                    .map(palette -> new Palette(palette.colours(), isForDisplay))
                    .toList());
        }
        List<Double> spacing = TiffJson.list(note.get("spacing"), Double.class);
        if (spacing.size() == 3 && note.get("unit") instanceof String unit) {
            header = TiffResolution.geometry(spacing.get(0), spacing.get(1), spacing.get(2), unit)
                    .map(header::withGeometry)
                    .orElse(header);
        }
        if (note.get("timeStep") instanceof Double seconds && TiffResolution.isLength(seconds)) {
            header = header.withTimeStep(seconds);
        }
        for (Dimension dimension : Dimension.values()) {
            List<String> names = TiffJson.list(note.get("names" + dimension.letter()), String.class);
            header = names.size() == header.length(dimension) ? header.withNames(dimension, names) : header;
        }
        return header;
    }
}
