package dev.texel.io.pnm;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.SampleRow;
import dev.texel.io.spi.WholeFrameDecoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads PBM, PGM and PPM, as text or binary. The file's maximum is the header's white. */
final class PnmReader {
    private static final String BYTE_ORDER_MARK = "\357\273\277";
    private static final Pattern MAGIC = Pattern.compile("(" + BYTE_ORDER_MARK + ")?\\s*[Pp][1-6][\\s#]");
    private static final int END = -1;

    /** Comments are kept only so far, since those among the pixels of a text file could fill the heap. */
    private static final int MAX_HEADER_BYTES = 1 << 20;

    private final InputFile input;
    private final byte[] buffer = new byte[1 << 16];
    private final List<String> comments = new ArrayList<>();
    private long bufferStart;
    private int buffered;
    private long position;
    private long line = 1;

    private final boolean text;
    private final boolean bitmap;
    private final int channels;
    private final Size size;
    private final int max;

    private PnmReader(InputFile input) throws IOException {
        this.input = input;
        position = input.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
        skipBlanks();
        position++;
        int kind = next() - '0';
        text = kind <= 3;
        bitmap = kind % 3 == 1;
        channels = kind % 3 == 0 ? 3 : 1;
        size = Size.of(input.axis("width", number("the width")), input.axis("height", number("the height")));
        long claimed = bitmap ? 1 : number("the maximum value");
        if (claimed < 1 || claimed > 0xffff) {
            throw input.bad(line, "the maximum value is %d, but must be from 1 to 65535".formatted(claimed));
        }
        max = (int) claimed;
        if (text) {
            input.requireBytes(position, (double) size.count() * channels * (bitmap ? 1 : 2));
        } else {
            endHeader(binaryBytes());
        }
    }

    static boolean recognizes(InputFile input) throws IOException {
        return MAGIC.matcher(input.head(64)).lookingAt();
    }

    static Decoder open(InputFile input) throws IOException {
        PnmReader reader = new PnmReader(input);
        Header header = Header.of(reader.format(), reader.size);
        header = reader.bitmap ? header : header.withWhite(reader.max);
        header = reader.comments.isEmpty() ? header : header.plus(new PnmComments(List.copyOf(reader.comments)));
        reader.skipPixels();
        if (reader.peek() == 'P') {
            input.leaveUnread("only the first of its pictures is read");
        }
        return WholeFrameDecoder.ofFirstPicture(input, header, pixels -> new PnmReader(input).readPixels(pixels));
    }

    private Format format() {
        return new Format(max > 0xff ? Component.UINT16 : Component.UINT8, channels);
    }

    private double binaryBytes() {
        return bitmap
                ? (double) Math.ceilDiv(size.width(), 8) * size.height()
                : (double) size.count() * PackedPixels.packedBytes(format());
    }

    private void skipPixels() throws IOException {
        position += text ? 0 : (long) binaryBytes();
        for (skipBlanks(); text && isDigit(peek()); skipBlanks()) {
            position++;
        }
    }

    private void readPixels(PackedPixels pixels) throws IOException {
        if (!text && max == format().component().scale()) {
            pixels.readFrom(input, position, ByteOrder.BIG_ENDIAN);
        } else {
            readSamples(pixels);
        }
    }

    /** One blank ends the header. A CR LF counts as one if the file is too long for the LF to be a pixel. */
    private void endHeader(double pixelBytes) throws IOException {
        if (peek() == '#') {
            skipComment();
        }
        if (next() == '\r' && peek() == '\n' && input.size() - position > pixelBytes) {
            position++;
        }
        input.requireBytes(position, pixelBytes);
    }

    private void readSamples(PackedPixels pixels) throws IOException {
        Component type = pixels.format().component();
        byte[] run = new byte[PackedPixels.RUN * pixels.packedBytes()];
        SampleRow samples = new SampleRow(run, type.bytes());
        for (long first = 0; first < size.count(); first += PackedPixels.RUN) {
            int count = (int) Math.min(PackedPixels.RUN, size.count() - first);
            for (int i = 0; i < count * channels; i++) {
                long value = bitmap ? 1 - bit((int) ((first + i) % size.width())) : sample();
                if (value > max) {
                    throw input.bad(text ? line : 0, "the value %d is over the maximum of %d".formatted(value, max));
                }
                samples.set(i, bitmap ? 0xff * value : value);
            }
            pixels.put(run, count, first, 1);
        }
        skipBlanks();
        if (text && isDigit(peek())) {
            throw input.bad(line, "there are more values than %s pixels need".formatted(size));
        }
    }

    private long sample() throws IOException {
        return text ? number("a pixel's value") : max > 0xff ? next() << 8 | next() : next();
    }

    private int bit(int x) throws IOException {
        if (text) {
            skipBlanks();
            if (peek() != '0' && peek() != '1') {
                throw unexpected("0 or 1");
            }
            return next() - '0';
        }
        int bits = x % 8 == 7 || x == size.width() - 1 ? next() : peek();
        return (bits >> (7 - x % 8)) & 1;
    }

    private long number(String what) throws IOException {
        skipBlanks();
        long value = 0;
        int digits = 0;
        for (; isDigit(peek()) && digits < 18; digits++) {
            value = 10 * value + next() - '0';
        }
        if (digits == 0 || !(peek() <= ' ' || peek() == '#')) {
            throw unexpected(what + " as a whole number");
        }
        return value;
    }

    private FileRefusedException unexpected(String what) throws IOException {
        int c = peek();
        String found =
                c == END ? "the file ends" : c > ' ' && c < 0x7f ? "found '" + (char) c + "'" : "found byte " + c;
        return input.bad(line, "expected %s, but %s".formatted(what, found));
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private void skipBlanks() throws IOException {
        while (peek() == '#' || peek() == ' ' || (peek() >= '\t' && peek() <= '\r')) {
            if (peek() == '#') {
                skipComment();
            } else {
                int blank = next();
                line += blank == '\n' || (blank == '\r' && peek() != '\n') ? 1 : 0;
            }
        }
    }

    private void skipComment() throws IOException {
        StringBuilder comment = new StringBuilder();
        for (; peek() != '\n' && peek() != '\r' && peek() != END; position++) {
            if (position < MAX_HEADER_BYTES) {
                comment.append((char) peek());
            }
        }
        if (!comment.isEmpty()) {
            comments.add(comment.toString());
        }
    }

    private int next() throws IOException {
        int c = peek();
        position++;
        return c;
    }

    private int peek() throws IOException {
        if (position >= bufferStart + buffered) {
            bufferStart = position;
            buffered = Math.clamp(input.size() - position, 0, buffer.length);
            input.readFully(position, ByteBuffer.wrap(buffer, 0, buffered));
        }
        return buffered == 0 ? END : buffer[(int) (position - bufferStart)] & 0xff;
    }
}
