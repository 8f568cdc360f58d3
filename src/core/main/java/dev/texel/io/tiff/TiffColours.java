package dev.texel.io.tiff;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Int4;
import dev.texel.io.spi.Cmyk;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.SampleRow;
import java.io.IOException;
import java.util.List;

/**
 * What the samples of a TIFF page mean, and how they become channels.
 *
 * @param bits the bits of each sample in the file
 * @param stored the narrowest type that holds a sample
 * @param palette the colours of a page of indices
 * @param isShown whether the palette and the inversion are applied, as they are where a stack's pages differ in them
 */
record TiffColours(
        int bits, int samples, int photometric, Component stored, Alpha alpha, List<Int4> palette, boolean isShown) {
    static final int WHITE_IS_ZERO = 0;
    static final int BLACK_IS_ZERO = 1;
    static final int RGB = 2;
    static final int PALETTE = 3;
    static final int CMYK = 5;
    static final int YCBCR = 6;

    /** The meanings of an extra sample, by their codes. */
    static final List<Alpha> EXTRA_SAMPLES = List.of(Alpha.NONE, Alpha.PREMULTIPLIED, Alpha.STRAIGHT);

    private static final int MAX_SAMPLES = 0xffff;

    static TiffColours of(TiffDirectory tags, boolean isShown) throws IOException {
        InputFile input = tags.input;
        int bits = input.axis("number of bits in a sample", tags.number(TiffTag.BITS_PER_SAMPLE, 1));
        int samples = input.axis("number of channels", tags.number(TiffTag.SAMPLES_PER_PIXEL, 1));
        Component stored = component(tags.number(TiffTag.SAMPLE_FORMAT, 1), bits, input);
        int photometric = (int) tags.number(TiffTag.PHOTOMETRIC, samples < 3 ? BLACK_IS_ZERO : RGB);
        int colours = switch (photometric) {
            case WHITE_IS_ZERO, BLACK_IS_ZERO, PALETTE -> 1;
            case RGB, YCBCR -> 3;
            case CMYK -> 4;
            default ->
                throw input.bad("colour space %d is not grey, RGB, a palette, CMYK or YCbCr".formatted(photometric));
        };
        int most = photometric <= RGB ? MAX_SAMPLES : colours + 1;
        if (samples < colours || samples > most) {
            throw input.bad("a pixel has %d samples, but in this colour space may have %d to %,d"
                    .formatted(samples, colours, most));
        }
        if ((photometric == PALETTE || photometric == CMYK) && (stored.isSigned() || bits > 16)) {
            throw input.bad("palettes and CMYK need unsigned samples of up to 16 bits");
        }
        long extra = samples == colours + 1 ? tags.number(TiffTag.EXTRA_SAMPLES, 2) : 0;
        Alpha alpha = extra == 1 || extra == 2 ? EXTRA_SAMPLES.get((int) extra) : Alpha.NONE;
        List<Int4> palette = photometric == PALETTE ? ColourMaps.read(tags, 1 << bits) : List.of();
        return new TiffColours(bits, samples, photometric, stored, alpha, palette, isShown);
    }

    private static Component component(long sampleFormat, int bits, InputFile input) throws FileRefusedException {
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

    TiffColours shown() {
        return new TiffColours(bits, samples, photometric, stored, alpha, palette, true);
    }

    /** Tells whether the numbers of two pages that look alike mean the same too. */
    boolean meansTheSameAs(TiffColours other) {
        return palette.equals(other.palette) && isInverted() == other.isInverted();
    }

    private boolean looksUp() {
        return isShown && photometric == PALETTE;
    }

    private boolean isInverted() {
        return photometric == WHITE_IS_ZERO;
    }

    /** Returns the type of a channel after {@link #convert}. */
    Component component() {
        return looksUp() ? Component.UINT8 : stored;
    }

    /** Returns the number of channels after {@link #convert}, which may be more than a {@link Format} has. */
    int channels() {
        return samples + (looksUp() ? 2 : photometric == CMYK ? -1 : 0);
    }

    boolean hasWholeBytes() {
        return bits == 8 * stored.bytes();
    }

    /** Tells whether each channel is one sample, as it is stored. */
    boolean isPlain() {
        return photometric != CMYK && photometric != YCBCR && !looksUp() && !(isShown && isInverted());
    }

    /** Returns a header with what these tags say of its numbers. */
    Header describe(Header header) {
        Header described = header.withInverted(isInverted() && !isShown)
                .withAlpha(header.format().channels() == channels() ? alpha : Alpha.NONE);
        if (photometric == PALETTE) {
            return isShown ? described : described.withPalettes(List.of(ColourMaps.palette(palette)));
        }
        return bits > 8 && !hasWholeBytes() ? described.withWhite((double) white()) : described;
    }

    private long white() {
        return (1L << bits) - 1;
    }

    /** Returns the size of a row that has room for this many pixels both before and after {@link #convert}. */
    double rowBytes(int pixels) {
        return (double) pixels
                * Math.max(samples * stored.bytes(), channels() * component().bytes());
    }

    /** Turns a row that has {@code stride} samples of the stored type for each pixel into one of channels. */
    void convert(byte[] row, int pixels, int stride) {
        SampleRow values = new SampleRow(row, stored.bytes());
        if (looksUp()) {
            lookUp(new SampleRow(row.clone(), stored.bytes()), row, pixels);
            return;
        } else if (photometric == CMYK) {
            Cmyk.toRgb(values, pixels, samples, white());
        } else if (isShown && isInverted() && !stored.isSigned()) {
            for (int i = 0; i < pixels * stride; i += stride) {
                values.set(i, white() - values.get(i));
            }
        }
        for (int i = 0; bits < 8 && i < pixels * stride; i++) {
            if (photometric != PALETTE || i % stride > 0) {
                values.set(i, SampleRow.stretch(values.get(i), white(), 0xff));
            }
        }
    }

    private void lookUp(SampleRow values, byte[] row, int pixels) {
        for (int pixel = 0, to = 0; pixel < pixels; pixel++) {
            Int4 colour = palette.get((int) values.get(pixel * samples));
            for (int channel = 0; channel < 3; channel++) {
                row[to++] = (byte) (colour.get(channel) >> 8);
            }
            if (samples == 2) {
                row[to++] = (byte) SampleRow.stretch(values.get(2 * pixel + 1), white(), 0xff);
            }
        }
    }
}
