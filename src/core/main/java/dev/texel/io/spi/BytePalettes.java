package dev.texel.io.spi;

import dev.texel.data.Header;
import dev.texel.data.Int4;
import dev.texel.data.Palette;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Palettes as pictures have them, with a byte for each of red, green, blue and opacity. */
public final class BytePalettes {
    private static final int BYTE_TO_SHORT = 0x101;

    private BytePalettes() {}

    /** Returns the first 256 colours of three bytes each. Those past the opacities are opaque. */
    public static Palette of(byte[] rgb, byte[] opacities) {
        int[] argb = new int[Math.min(256, rgb.length / 3)];
        Arrays.setAll(
                argb,
                i -> (i < opacities.length ? opacities[i] : 0xff) << 24
                        | (rgb[3 * i] & 0xff) << 16
                        | (rgb[3 * i + 1] & 0xff) << 8
                        | (rgb[3 * i + 2] & 0xff));
        return of(argb);
    }

    public static Palette of(int[] argb) {
        return new Palette(
                Arrays.stream(argb)
                        .mapToObj(it -> new Int4(widen(it >> 16), widen(it >> 8), widen(it), widen(it >> 24)))
                        .toList(),
                false);
    }

    private static int widen(int value) {
        return (value & 0xff) * BYTE_TO_SHORT;
    }

    /** Returns the colour of each number as ARGB. A display table is spread over the numbers from 0 to white. */
    public static int[] argb(Palette palette, int white) {
        List<Int4> colours = palette.colours();
        int[] argb = new int[palette.isForDisplay() ? white + 1 : Math.min(white + 1, colours.size())];
        Arrays.setAll(argb, i -> {
            Int4 colour =
                    colours.get(palette.isForDisplay() ? (int) SampleRow.stretch(i, white, colours.size() - 1) : i);
            // The high byte is right whether a table's writer multiplied its bytes by 256 or by 257.
            return (colour.w() >> 8) << 24 | (colour.x() >> 8) << 16 | (colour.y() >> 8) << 8 | colour.z() >> 8;
        });
        return argb;
    }

    /** Returns a header with a palette, unless that only shows each number as that grey. */
    public static Header addUnlessGrey(Header header, Palette palette) {
        int[] argb = argb(palette, 0xff);
        boolean grey =
                argb.length == 256 && IntStream.range(0, 256).allMatch(i -> argb[i] == (0xff000000 | i * 0x10101));
        return grey ? header : header.withPalettes(List.of(palette));
    }
}
