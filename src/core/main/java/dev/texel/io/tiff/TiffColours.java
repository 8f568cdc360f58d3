package dev.texel.io.tiff;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.io.spi.Cmyk;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.SampleRow;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** What the samples of a TIFF page mean, and how they become channels. */
final class TiffColours {
    static final int WHITE_IS_ZERO = 0;
    static final int BLACK_IS_ZERO = 1;
    static final int RGB = 2;
    static final int PALETTE = 3;
    static final int CMYK = 5;
    static final int YCBCR = 6;

    /** The meanings of an extra sample, by their codes. */
    static final List<Alpha> EXTRA_SAMPLES = List.of(Alpha.NONE, Alpha.PREMULTIPLIED, Alpha.STRAIGHT);

    /** The bits of each sample in the file. */
    final int bits;

    final int samples;
    final int photometric;

    /** The narrowest type that holds a sample. */
    final Component stored;

    final Format format;
    final Alpha alpha;

    /** All the reds, then the greens, then the blues. */
    private final long[] palette;

    TiffColours(TiffDirectory tags, InputFile input) throws IOException {
        bits = input.axis("number of bits in a sample", tags.number(TiffTag.BITS_PER_SAMPLE, 1));
        samples = input.axis("number of channels", tags.number(TiffTag.SAMPLES_PER_PIXEL, 1));
        stored = component(tags.number(TiffTag.SAMPLE_FORMAT, 1), input);
        photometric = (int) tags.number(TiffTag.PHOTOMETRIC, samples < 3 ? BLACK_IS_ZERO : RGB);
        int colours = switch (photometric) {
            case WHITE_IS_ZERO, BLACK_IS_ZERO, PALETTE -> 1;
            case RGB, YCBCR -> 3;
            case CMYK -> 4;
            default ->
                throw input.bad("colour space %d is not grey, RGB, a palette, CMYK or YCbCr".formatted(photometric));
        };
        boolean mapped = photometric == PALETTE || photometric == CMYK;
        long channels = mapped ? 3L + samples - colours : samples;
        if (samples < colours || channels > 4) {
            throw input.bad("a pixel has %d samples, but in this colour space may have %d to %d"
                    .formatted(samples, colours, mapped ? colours + 1 : 4));
        }
        if (mapped && (stored.isSigned() || bits > 16)) {
            throw input.bad("palettes and CMYK need unsigned samples of up to 16 bits");
        }
        palette = photometric == PALETTE ? palette(tags, input) : new long[0];
        format = new Format(photometric == PALETTE ? Component.UINT8 : stored, (int) channels);
        alpha = samples == colours + 1 ? alpha(tags.number(TiffTag.EXTRA_SAMPLES, 2)) : Alpha.NONE;
    }

    private Component component(long sampleFormat, InputFile input) throws FileRefusedException {
        boolean unsigned = sampleFormat == 1 || sampleFormat == 4;
        for (Component type : Component.values()) {
            int room = 8 * type.bytes();
            if (unsigned ? !type.isSigned() && bits <= room : sampleFormat == sampleFormat(type) && bits == room) {
                return type;
            }
        }
        throw input.bad("samples of format %d with %d bits are not supported: %s"
                .formatted(sampleFormat, bits, "integers up to uint32 and int64 are, and float16 to float64"));
    }

    static int sampleFormat(Component type) {
        return type.isFloat() ? 3 : type.isSigned() ? 2 : 1;
    }

    private static Alpha alpha(long extraSample) {
        return extraSample == 1 || extraSample == 2 ? EXTRA_SAMPLES.get((int) extraSample) : Alpha.NONE;
    }

    /** Narrows the 16-bit entries to their high bytes, as libtiff does, unless the writer stored 8-bit ones. */
    private long[] palette(TiffDirectory tags, InputFile input) throws IOException {
        long[] map = tags.numbers(TiffTag.COLOUR_MAP);
        if (map.length % 3 != 0 || map.length < 3 << bits) {
            throw input.bad("the palette has %d values, but %d bits need %d".formatted(map.length, bits, 3 << bits));
        }
        int shift = Arrays.stream(map).allMatch(value -> value < 256) ? 0 : 8;
        return Arrays.stream(map).map(value -> value >> shift).toArray();
    }

    /** Returns the size of a row that has room for this many pixels both before and after {@link #convert}. */
    double rowBytes(int pixels) {
        return (double) pixels * Math.max(samples * stored.bytes(), PackedPixels.packedBytes(format));
    }

    /** Turns a row of samples, each of the stored type, into one of pixels. */
    void convert(byte[] row, int pixels) {
        SampleRow values = new SampleRow(row, stored.bytes());
        long white = (1L << bits) - 1;
        if (photometric == PALETTE) {
            lookUp(new SampleRow(row.clone(), stored.bytes()), row, pixels);
            return;
        } else if (photometric == CMYK) {
            Cmyk.toRgb(values, pixels, samples, white);
        } else if (photometric == WHITE_IS_ZERO && !stored.isSigned()) {
            for (int i = 0; i < pixels * samples; i += samples) {
                values.set(i, white - values.get(i));
            }
        }
        for (int i = 0; bits < 8 && i < pixels * format.channels(); i++) {
            values.set(i, SampleRow.stretch(values.get(i), white, 0xff));
        }
    }

    private void lookUp(SampleRow values, byte[] row, int pixels) {
        for (int pixel = 0, to = 0; pixel < pixels; pixel++) {
            int index = (int) values.get(pixel * samples);
            for (int colour = 0; colour < 3; colour++) {
                row[to++] = (byte) palette[colour * (palette.length / 3) + index];
            }
            if (samples == 2) {
                row[to++] = (byte) SampleRow.stretch(values.get(2 * pixel + 1), (1L << bits) - 1, 0xff);
            }
        }
    }
}
