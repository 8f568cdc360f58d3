package dev.texel.io.gif;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Metadata;
import dev.texel.data.Region;
import dev.texel.io.spi.ImageIoStream;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.UnreadMetadata;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;

/** What a GIF says, up to its second picture. */
final class GifBlocks {
    private static final int PICTURE = 0x2c;
    private static final int EXTENSION = 0x21;
    private static final int CONTROL = 0xf9;
    private static final int COMMENT = 0xfe;
    private static final int APPLICATION = 0xff;
    private static final int MAX_EXTENSION_BYTES = 1 << 24;

    private final InputFile input;
    private final ImageIoStream stream;

    final int screenWidth;
    final int screenHeight;
    final int background;
    final int aspect;
    final Set<Metadata> notes = new LinkedHashSet<>();
    byte[] colours;
    byte[] profile = new byte[0];
    int transparent = -1;
    boolean animated;

    // The first picture, on the screen and in the file.
    Region frame = new Region(0, 0, 0, 1, 1, 1);
    long start;
    long end;

    GifBlocks(InputFile input) throws IOException {
        this.input = input;
        stream = new ImageIoStream(input);
        stream.seek(6);
        screenWidth = word();
        screenHeight = word();
        int flags = next();
        background = next();
        aspect = next();
        colours = table(flags, new byte[0]);
        while (!animated && (end == 0 || stream.getStreamPosition() < input.size())) {
            int kind = next();
            if (kind == EXTENSION) {
                readExtension(next());
            } else if (kind == PICTURE) {
                readPicture();
            } else if (kind != 0) { // some encoders end a run of blocks twice
                break;
            }
        }
        if (end == 0) {
            throw input.bad("the file is corrupt: it has no picture");
        }
    }

    private void readPicture() throws IOException {
        animated = end > 0;
        if (!animated) {
            start = stream.getStreamPosition() - 1;
            frame = new Region(word(), word(), 0, input.axis("width", word()), input.axis("height", word()), 1);
            colours = table(next(), colours);
            next(); // the size of the codes
            blocks(0);
            end = stream.getStreamPosition();
        }
    }

    private void readExtension(int label) throws IOException {
        byte[] data = blocks(MAX_EXTENSION_BYTES);
        String name = new String(data, 0, Math.min(data.length, 11), ISO_8859_1);
        if (label == CONTROL && end == 0 && data.length >= 4) {
            transparent = (data[0] & 1) == 1 ? data[3] & 0xff : -1;
        } else if (label == COMMENT) {
            notes.add(new UnreadMetadata("the comments"));
        } else if (label == APPLICATION && name.equals("XMP DataXMP")) {
            notes.add(new UnreadMetadata("the XMP metadata"));
        } else if (label == APPLICATION && name.equals("ICCRGBG1012") && data.length < MAX_EXTENSION_BYTES) {
            profile = Arrays.copyOfRange(data, name.length(), data.length);
        }
    }

    /** Steps over a run of blocks, and returns about so many of their first bytes. */
    private byte[] blocks(int wanted) throws IOException {
        var joined = new ByteArrayOutputStream();
        for (int length = next(); length > 0; length = next()) {
            if (joined.size() < wanted) {
                joined.writeBytes(bytes(length));
            } else {
                stream.skipBytes(length);
            }
        }
        return joined.toByteArray();
    }

    private byte[] table(int flags, byte[] otherwise) throws IOException {
        return (flags & 0x80) == 0 ? otherwise : bytes(6 << (flags & 7));
    }

    private int word() throws IOException {
        return next() | next() << 8;
    }

    private int next() throws IOException {
        return bytes(1)[0] & 0xff;
    }

    private byte[] bytes(int length) throws IOException {
        input.requireBytes(stream.getStreamPosition(), length);
        byte[] bytes = new byte[length];
        stream.readFully(bytes);
        return bytes;
    }
}
