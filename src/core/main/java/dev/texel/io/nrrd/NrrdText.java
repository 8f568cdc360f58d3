package dev.texel.io.nrrd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.data.Component;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.LineTokenizer;
import dev.texel.io.spi.NumberParser;
import dev.texel.io.spi.SampleRow;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.HexFormat;

/** Samples that are written out, as numbers or in hexadecimal. A line may be of any length. */
final class NrrdText {
    private static final int MAX_WORD = 4096;

    private final InputFile file;
    private final LineNumberReader reader;
    private long line;

    NrrdText(InputFile file, long start) throws IOException {
        this.file = file;
        var before = new LineNumberReader(new InputStreamReader(file.stream(0, start), UTF_8));
        before.skip(start);
        this.reader = new LineNumberReader(new InputStreamReader(file.stream(start), UTF_8));
        reader.setLineNumber(before.getLineNumber());
    }

    /** Writes the numbers in the native byte order. */
    void copyNumbers(Component type, long count, OutputStream target) throws IOException {
        byte[] sample = new byte[type.bytes()];
        SampleRow row = new SampleRow(sample, sample.length);
        for (long i = 0; i < count; i++) {
            String word = word(i, count);
            try {
                row.set(0, bits(word, type));
            } catch (NumberFormatException | ArithmeticException _) {
                throw file.bad(line, "%s is not a number of the file's type".formatted(LineTokenizer.quote(word)));
            }
            target.write(sample);
        }
        requireEnd(count);
    }

    void copyHex(long count, OutputStream target) throws IOException {
        for (long i = 0; i < count; i++) {
            int high = required(i, count);
            int low = required(i, count);
            if (!HexFormat.isHexDigit(high) || !HexFormat.isHexDigit(low)) {
                throw file.bad(line, "'%c%c' is not a byte in hexadecimal".formatted(high, low));
            }
            target.write(HexFormat.fromHexDigit(high) << 4 | HexFormat.fromHexDigit(low));
        }
        requireEnd(count);
    }

    private static long bits(String word, Component type) {
        double value = NumberParser.parse(word);
        if (type.isFloat()) {
            return type.bytes() == 4 ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
        }
        int bits = Byte.SIZE * type.bytes() - (type.isSigned() ? 1 : 0);
        // A double has too few digits for the largest integers.
        long whole = Math.abs(value) < 0x1p53 || !Double.isFinite(value)
                ? (long) value
                : new BigDecimal(word).longValueExact();
        if ((double) whole != value || (whole >> bits != 0 && !(type.isSigned() && whole >> bits == -1))) {
            throw new ArithmeticException();
        }
        return whole;
    }

    private String word(long index, long count) throws IOException {
        StringBuilder word = new StringBuilder();
        for (int c = required(index, count); c >= 0 && !isSeparator(c) && word.length() < MAX_WORD; c = reader.read()) {
            word.append((char) c);
        }
        return word.toString();
    }

    private int required(long index, long count) throws IOException {
        int c = next();
        if (c < 0) {
            throw file.bad("the file is cut off: it ends after %,d of its %,d values".formatted(index, count));
        }
        return c;
    }

    /** Decimal commas would be read as twice as many numbers, so a surplus is a fault. */
    private void requireEnd(long count) throws IOException {
        if (next() >= 0) {
            throw file.bad(line, "there are more values than the %,d that the header gives".formatted(count));
        }
    }

    private int next() throws IOException {
        int c = reader.read();
        while (isSeparator(c)) {
            c = reader.read();
        }
        line = reader.getLineNumber() + 1L;
        return c;
    }

    private static boolean isSeparator(int c) {
        return c == ',' || Character.isWhitespace(c) || c == 0xa0 || c == 0xfeff || c == 0x1a;
    }
}
