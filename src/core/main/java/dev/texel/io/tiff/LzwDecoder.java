package dev.texel.io.tiff;

import com.twelvemonkeys.io.enc.Decoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Decodes TIFF's LZW. TwelveMonkeys has such a decoder, but keeps it private. */
final class LzwDecoder implements Decoder {
    private static final int CODES = 4096;
    private static final int CLEAR = 256;
    private static final int END = 257;
    private static final int MAX_WIDTH = 12;

    /** Room for several of the longest strings. */
    static final int BUFFER_BYTES = 4 * CODES;

    // Each code stands for an earlier code's string and one more byte.
    private final short[] prefix = new short[CODES];
    private final byte[] last = new byte[CODES];
    private final short[] length = new short[CODES];
    private int free = END + 1;
    private int previous = CLEAR;

    private final byte[] packed = new byte[CODES];
    private int position;
    private int filled;
    private int bits;
    private int bitCount;

    /** TIFF 6 packs codes from the high bit, and widens them one code early. Older files do neither. */
    private boolean oldStyle;

    LzwDecoder() {
        for (int code = 0; code < CLEAR; code++) {
            last[code] = (byte) code;
            length[code] = 1;
        }
    }

    @Override
    public int decode(InputStream stream, ByteBuffer target) throws IOException {
        while (previous != END && target.remaining() >= CODES) {
            int code = nextCode(stream);
            if (code == CLEAR) {
                free = END + 1;
            } else if (code != END) {
                int count = expand(code, target.array(), target.arrayOffset() + target.position());
                target.position(target.position() + count);
            }
            previous = code;
        }
        return target.position();
    }

    /** Writes a code's string, defines the next code, and returns the string's length. */
    private int expand(int code, byte[] bytes, int start) throws IOException {
        if (code > free || (code == free && previous == CLEAR)) {
            throw new IOException("LZW code " + code + " is not defined");
        }
        // The code that is about to be defined stands for the previous string and its own first byte.
        int known = code == free ? previous : code;
        int count = length[known];
        for (int i = start + count - 1, link = known; i >= start; i--, link = prefix[link]) {
            bytes[i] = last[link];
        }
        if (code == free) {
            bytes[start + count++] = bytes[start];
        }
        if (previous != CLEAR && free < CODES) {
            prefix[free] = (short) previous;
            last[free] = bytes[start];
            length[free++] = (short) (length[previous] + 1);
        }
        return count;
    }

    private int nextCode(InputStream stream) throws IOException {
        if (filled == 0 && refill(stream)) {
            oldStyle = packed[0] == 0 && (packed[1] & 1) != 0;
        }
        int width = Math.min(MAX_WIDTH, Integer.SIZE - Integer.numberOfLeadingZeros(oldStyle ? free : free + 1));
        for (; bitCount < width; bitCount += 8) {
            if (position == filled && !refill(stream)) {
                return END;
            }
            int next = packed[position++] & 0xff;
            bits = oldStyle ? bits | next << bitCount : bits << 8 | next;
        }
        bitCount -= width;
        int code = (oldStyle ? bits : bits >> bitCount) & ((1 << width) - 1);
        bits >>>= oldStyle ? width : 0;
        return code;
    }

    private boolean refill(InputStream stream) throws IOException {
        position = 0;
        filled = stream.readNBytes(packed, 0, packed.length);
        return filled > 0;
    }
}
