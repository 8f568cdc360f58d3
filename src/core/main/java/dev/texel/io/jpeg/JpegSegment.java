package dev.texel.io.jpeg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * One of the segments that come before a JPEG's pixels.
 *
 * @param contents a character for each byte
 */
record JpegSegment(int marker, String contents) {
    static final int MAX_BYTES = 0xffff - 2;

    static final int APP0 = 0xe0;
    static final int APP1 = 0xe1;
    static final int APP2 = 0xe2;
    static final int APP13 = 0xed;
    static final int APP14 = 0xee;
    static final int COMMENT = 0xfe;

    // Segments that share a marker are told apart by how they start.
    static final String JFIF = "JFIF\0";
    static final String XMP = "http://ns.adobe.com/xap/1.0/\0";
    static final String PROFILE = "ICC_PROFILE\0";
    static final String PHOTOSHOP = "Photoshop 3.0\0";
    static final String ADOBE = "Adobe";

    static JpegSegment of(int marker, String prefix, byte[] rest) {
        return new JpegSegment(marker, prefix + new String(rest, ISO_8859_1));
    }

    boolean is(int other, String prefix) {
        return marker == other && contents.startsWith(prefix);
    }

    /** Returns the bytes that follow a prefix. */
    byte[] after(String prefix) {
        return contents.substring(prefix.length()).getBytes(ISO_8859_1);
    }

    void writeTo(OutputStream stream) throws IOException {
        stream.write(ByteBuffer.allocate(4)
                .putShort((short) (0xff00 | marker))
                .putShort((short) (contents.length() + 2))
                .array());
        stream.write(after(""));
    }
}
