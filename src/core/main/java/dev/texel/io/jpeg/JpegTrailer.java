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
            // A search in a string is the JDK's one that takes many bytes at a time.
            String bytes = new String(piece, 0, length, ISO_8859_1);
            int next = 0;
            for (int at = bytes.indexOf(0xff); at >= 0 && at + 1 < length; at = bytes.indexOf(0xff, next)) {
                int marker = bytes.charAt(at + 1);
                if (marker == END_OF_IMAGE) {
                    return start + at + 2;
                }
                boolean segment = JpegSegments.hasLength(marker) && start + at + 4 <= input.size();
                next = at
                        + 1
                        + (segment
                                ? 1
                                        + ByteBuffer.wrap(input.bytes(start + at + 2, 2))
                                                .getChar()
                                : 0);
            }
            start += Math.max(next, length - 1);
        }
        return input.size();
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
