package dev.texel.io.tiff;

import dev.texel.data.Component;
import dev.texel.data.Header;
import dev.texel.data.Int4;
import dev.texel.data.Palette;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Palettes as TIFF, ImageJ and OME store them. */
final class ColourMaps {
    /** The number of colours in each of ImageJ's tables, whatever the type of the pixels. */
    static final int LUT_SIZE = 256;

    static final int WHITE = 0xffffff;

    private static final int FULL = 0xffff;
    private static final Int4 BLACK = new Int4(0, 0, 0, FULL);

    private ColourMaps() {}

    /** Reads the tag, which has all the reds, then the greens, then the blues. */
    static List<Int4> read(TiffDirectory tags, int size) throws IOException {
        long[] map = tags.numbers(TiffTag.COLOUR_MAP);
        if (map.length % 3 != 0 || map.length < 3 * size) {
            throw tags.input.bad("the palette has %d values, but needs %d".formatted(map.length, 3 * size));
        }
        // Many writers have 8-bit colours, and put them in the low byte alone or in the high byte alone.
        boolean oneByte = Arrays.stream(map).allMatch(value -> value < 256)
                || Arrays.stream(map).allMatch(value -> value % 256 == 0);
        return colours(size, (channel, index) -> {
            int value = (int) map[channel * (map.length / 3) + index] & FULL;
            return oneByte ? 257 * Math.max(value >> 8, value & 0xff) : value;
        });
    }

    /** Returns the table of one of ImageJ's channels. */
    static Palette ofLut(byte[] lut) {
        return new Palette(colours(LUT_SIZE, (channel, i) -> 257 * (lut[channel * LUT_SIZE + i] & 0xff)), true);
    }

    static byte[] lut(Palette palette) {
        long[] map = values(palette, LUT_SIZE);
        byte[] lut = new byte[map.length];
        for (int i = 0; i < lut.length; i++) {
            lut[i] = (byte) (map[i] >> 8);
        }
        return lut;
    }

    /** Returns the table that runs from black to a colour, given as 0xRRGGBB. */
    static Palette ramp(int rgb) {
        return new Palette(
                colours(LUT_SIZE, (channel, i) -> 257 * (((rgb >> (16 - 8 * channel) & 0xff) * i + 127) / 255)), true);
    }

    /** Returns the colour that a display table runs to from black, if it does so in a line, to within its rounding. */
    static OptionalInt endOfRamp(Palette palette) {
        Int4 last = palette.colours().getLast();
        int rgb = (last.x() >> 8) << 16 | (last.y() >> 8) << 8 | last.z() >> 8;
        long[] found = values(palette, LUT_SIZE);
        long[] line = values(ramp(rgb), LUT_SIZE);
        boolean straight = IntStream.range(0, line.length).allMatch(i -> Math.abs(found[i] - line[i]) < 2 * 256);
        return palette.isForDisplay() && straight ? OptionalInt.of(rgb) : OptionalInt.empty();
    }

    /** TIFF does not say what a palette is for. One whose colours change by many small steps shows intensities. */
    static Palette palette(List<Int4> colours) {
        int steps = 0;
        int jumps = 0;
        for (int i = 1; i < colours.size(); i++) {
            int change = 0;
            for (int channel = 0; channel < 3; channel++) {
                change = Math.max(
                        change,
                        Math.abs(
                                colours.get(i).get(channel) - colours.get(i - 1).get(channel)));
            }
            steps += change > 0 ? 1 : 0;
            jumps += change > FULL / 16 ? 1 : 0;
        }
        return new Palette(colours, steps >= 64 && jumps <= 8);
    }

    /** Tells whether a dataset can be written as pages of indices, which every reader shows in their colours. */
    static boolean fitsPage(Header header) {
        Component type = header.format().component();
        return header.palettes().size() == 1
                && header.palettes().getFirst().isOpaque()
                && header.format().channels() == 1
                && type.white().isPresent()
                && !type.isFloat()
                && (header.isIndexed()
                        || (header.white().orElse(type.scale()) == type.scale()
                                && (type == Component.UINT8
                                        || header.palettes()
                                                        .getFirst()
                                                        .colours()
                                                        .size()
                                                > LUT_SIZE)));
    }

    static TiffField field(Palette palette, int size) {
        return TiffField.shorts(TiffTag.COLOUR_MAP, values(palette, size));
    }

    /** Returns a palette with this many colours. A display table is stretched, and one of indices padded. */
    static List<Int4> resized(Palette palette, int size) {
        List<Int4> colours = palette.colours();
        return IntStream.range(0, size)
                .map(i -> palette.isForDisplay() ? (int) Math.round(i * (colours.size() - 1.0) / (size - 1)) : i)
                .mapToObj(i -> i < colours.size() ? colours.get(i) : BLACK)
                .toList();
    }

    private static long[] values(Palette palette, int size) {
        List<Int4> colours = resized(palette, size);
        long[] map = new long[3 * size];
        Arrays.setAll(map, i -> colours.get(i % size).get(i / size));
        return map;
    }

    private static List<Int4> colours(int size, IntBinaryOperator value) {
        return IntStream.range(0, size)
                .mapToObj(i -> new Int4(value.applyAsInt(0, i), value.applyAsInt(1, i), value.applyAsInt(2, i), FULL))
                .toList();
    }
}
