package dev.texel.ops.colour;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Palette;
import dev.texel.data.Region;
import dev.texel.data.Source;
import dev.texel.ops.Chunk;
import dev.texel.ops.Operation;
import java.util.List;

/** Replaces numbers with the 8-bit colours in which their palette shows them. */
public final class PaletteLookUp {
    private PaletteLookUp() {}

    /** Returns a source whose numbers may be blended: this one, or the colours of its indices. */
    public static Source blendable(Source source) {
        return source.header().isIndexed() ? of(source) : source;
    }

    /** Returns the colours of a source that has a palette. */
    public static Operation of(Source source) {
        Header header = source.header();
        List<Palette> palettes = header.palettes();
        boolean hasOwnAlpha = header.format().channels() == 2;
        boolean opaque = !hasOwnAlpha && palettes.stream().allMatch(Palette::isOpaque);
        Header result = header.withFormat(opaque ? Format.RGB8 : Format.RGBA8)
                .withAlpha(opaque ? Alpha.NONE : Alpha.STRAIGHT)
                .withCalibration(Calibration.NONE)
                .withInverted(false)
                .withWhite(255);
        Component type = header.format().component();
        Double4 opacity = hasOwnAlpha ? new Double4(0, 1 / type.opaque(), 0, 0) : new Double4(0, 0, 0, 1);
        return Operation.of("palette", result, chunk -> {
            Palette palette = palettes.get(palettes.size() == 1 ? 0 : header.index(chunk.frame(), Dimension.CHANNEL));
            Image table = chunk.once(palette, Image.class, () -> table(palette));
            Image colours = chunk.image(table, 0, Region.of(table.size()));
            int last = palette.colours().size() - 1;
            // A table that is shorter than the numbers' range, as ImageJ's 256 colours for 16 bits, is spread over it.
            double white = header.white().orElse(type.scale());
            double step = palette.isForDisplay() && (type.isFloat() || (white > last && type != Component.UINT8))
                    ? last / white
                    : 1;
            Chunk.Reader pixels = chunk.pixels(source);
            return (x, y, z) -> {
                Double4 pixel = pixels.getDouble4(x, y, z);
                Double4 colour = colours.getDouble4(Math.min(Math.max((int) Math.rint(pixel.x() * step), 0), last), 0);
                return new Double4(
                        colour.x(), colour.y(), colour.z(), colour.w() * (pixel.y() * opacity.y() + opacity.w()));
            };
        });
    }

    private static Image table(Palette palette) {
        Image table = Image.of(Format.RGBA8, palette.colours().size(), 1);
        for (int i = 0; i < table.width(); i++) {
            Int4 colour = palette.colours().get(i);
            table.set(i, 0, new Int4(colour.x() >> 8, colour.y() >> 8, colour.z() >> 8, colour.w() >> 8));
        }
        return table;
    }
}
