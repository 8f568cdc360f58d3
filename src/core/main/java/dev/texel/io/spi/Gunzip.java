package dev.texel.io.spi;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;

/** The gzip stream that runs from a position to the end of a file. */
public record Gunzip(InputFile input, long start) {
    public static final String MAGIC = "\037\213";

    private static final int BUFFER_BYTES = 1 << 16;

    /** What follows the pixels must be unpacked too, to reach the checksum. This bounds the time for that. */
    private static final int MAX_SURPLUS = 1 << 20;

    /** Works with the unpacked bytes. */
    public interface Use<T> {
        T apply(InputStream unpacked) throws IOException;
    }

    public <T> T read(Use<T> use) throws IOException {
        try (InputStream stream = new GZIPInputStream(input.stream(start), BUFFER_BYTES)) {
            return use.apply(stream);
        } catch (ZipException e) {
            throw input.bad("the gzip data is corrupt: " + e.getMessage()).because(e);
        } catch (EOFException e) {
            throw input.bad("the file is cut off, or its header is wrong: the gzip data ends too soon")
                    .because(e);
        }
    }

    /** Throws if the file is too short to unpack to this many bytes. */
    public void requireBytes(double length) throws FileRefusedException {
        input.requireBytes(start, Math.ceil(length / InputFile.DEFLATE_RATIO));
    }

    /** Copies a part, which is the last that matters, and verifies the checksum. */
    public void copy(long skip, long length, OutputStream target) throws IOException {
        long surplus = read(stream -> {
            stream.skipNBytes(skip);
            if (IOUtils.copyLarge(stream, target, 0, length, new byte[BUFFER_BYTES]) < length) {
                throw new EOFException();
            }
            return IOUtils.skip(stream, length + MAX_SURPLUS);
        });
        if (surplus == length + MAX_SURPLUS) {
            throw input.bad("the header is wrong: the gzip data unpacks to far more than its %,d bytes of pixels"
                    .formatted(length));
        }
        if (surplus > 0) {
            input.warn("%,d bytes after the pixels are ignored".formatted(surplus));
        }
    }
}
