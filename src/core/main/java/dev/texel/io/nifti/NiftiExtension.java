package dev.texel.io.nifti;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A block that another program put between the header and the voxels. Its length is a multiple of 16. */
record NiftiExtension(int code, ByteBuffer contents) {
    private static final int PREFIX = 8;
    private static final int DICOM = 2;
    private static final int COMMENT = 6;
    private static final int MAX_BYTES = 1 << 26;

    /** The standard knows only a patient's axes, so a comment marks those of an instrument. */
    static final NiftiExtension STAGE =
            padded(COMMENT, "The coordinates are those of an instrument's stage.".getBytes(US_ASCII));

    private static NiftiExtension padded(int code, byte[] contents) {
        int length = Math.ceilDiv(PREFIX + contents.length, 16) * 16 - PREFIX;
        return new NiftiExtension(code, ByteBuffer.wrap(Arrays.copyOf(contents, length)));
    }

    /** Reads those that lie in the next bytes of a stream, which has just given the header. */
    static List<NiftiExtension> read(InputStream stream, long room, ByteOrder order, InputFile input)
            throws IOException {
        List<NiftiExtension> all = new ArrayList<>();
        byte[] flags = stream.readNBytes(4);
        long left = flags.length < 4 || flags[0] == 0 ? 0 : Math.min(room - 4, MAX_BYTES);
        while (left >= 16) {
            ByteBuffer prefix = ByteBuffer.wrap(stream.readNBytes(PREFIX)).order(order);
            int length = prefix.remaining() < PREFIX ? 0 : prefix.getInt();
            if (length == 0) {
                break;
            }
            byte[] contents = length < 16 || length > left ? new byte[0] : stream.readNBytes(length - PREFIX);
            if (contents.length == 0 || contents.length != length - PREFIX) {
                input.warn("an extension of the header is damaged or over 64 MiB, and is left out with any after it");
                break;
            }
            all.add(padded(prefix.getInt(), contents));
            left -= length;
        }
        return all;
    }

    /** Tells whether this is a record of the past. Others, such as AFNI's, repeat the grid, and overrule the header. */
    boolean outlivesItsGrid() {
        return code == COMMENT || code == DICOM;
    }

    int length() {
        return PREFIX + contents.capacity();
    }

    void writeTo(OutputStream stream) throws IOException {
        stream.write(ByteBuffer.allocate(length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(length())
                .putInt(code)
                .put(contents.duplicate())
                .array());
    }
}
