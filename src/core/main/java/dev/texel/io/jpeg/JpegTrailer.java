package dev.texel.io.jpeg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.Stream;

/** What follows a JPEG's last pixel: phones append videos, gain maps and depth maps, which nothing need announce. */
enum JpegTrailer {
    NOTHING,
    DATA,
    PICTURES;

    private static final int END_OF_IMAGE = 0xd9;
    private static final int PIECE = 1 << 16;

    /** Returns the position after the marker that ends a picture, or the file's end. Nothing is decoded. */
    static long endOfPicture(InputFile input, long scan) throws IOException {
        byte[] piece = new byte[PIECE];
        long start = scan;
        while (start + 2 <= input.size()) {
            int length = (int) Math.min(PIECE, input.size() - start);
            input.readFully(start, ByteBuffer.wrap(piece, 0, length));
            int at = nextMarker(piece, length);
            start += at;
            if (at + 1 < length) {
                if ((piece[at + 1] & 0xff) == END_OF_IMAGE) {
                    return start + 2;
                }
                // A segment's contents may look like a marker.
                start += 2
                        + (start + 4 <= input.size()
                                ? ByteBuffer.wrap(input.bytes(start + 2, 2)).getChar()
                                : 0);
            }
        }
        return input.size();
    }

    /** Returns the place of the first marker that ends a scan, or else that of the last byte. */
    private static int nextMarker(byte[] bytes, int length) {
        // The JDK searches a string many bytes at a time, and a photograph has millions.
        String text = new String(bytes, 0, length - 1, ISO_8859_1);
        for (int at = text.indexOf(0xff); at >= 0; at = text.indexOf(0xff, at + 1)) {
            if ((bytes[at + 1] & 0xff) == END_OF_IMAGE || JpegSegments.hasLength(bytes[at + 1] & 0xff)) {
                return at;
            }
        }
        return length - 1;
    }

    /** Tells what lies from a position to the file's end. Padding is nothing. */
    static JpegTrailer from(InputFile input, long position) throws IOException {
        JpegTrailer found = NOTHING;
        for (long at = position; at < input.size(); at += PIECE - 3) {
            String bytes = new String(input.bytes(at, Math.min(PIECE, input.size() - at)), ISO_8859_1);
            if (Stream.of("\377\330\377", "ftyp", "\211PNG").anyMatch(bytes::contains)) {
                return PICTURES;
            }
            found = bytes.chars().allMatch(it -> it <= ' ' || it == 0xff) ? found : DATA;
        }
        return found;
    }
}
