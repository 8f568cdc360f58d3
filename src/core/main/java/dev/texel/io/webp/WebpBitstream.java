package dev.texel.io.webp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import dev.texel.data.Size;
import dev.texel.io.spi.ImageIoStream;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.StrictImageReader;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Decodes one bitstream with TwelveMonkeys, which gets it as a file of its own, since it would convert by a profile. */
final class WebpBitstream {
    static final String LOSSY = "VP8 ";
    static final String LOSSLESS = "VP8L";

    private static final int SIDE_BITS = 14;
    private static final int SIDE_MASK = (1 << SIDE_BITS) - 1;
    private static final byte LOSSLESS_SIGNATURE = 0x2f;
    private static final int LOSSLESS_HEADER_BYTES = 5;
    private static final int ALPHA_HINT = 1 << 28;

    private WebpBitstream() {}

    static Size size(InputFile input, String kind, RiffChunk chunk) throws IOException {
        if (kind.equals(LOSSLESS)) {
            int bits = chunk.head(input, LOSSLESS_HEADER_BYTES).getInt(1);
            return Size.of((bits & SIDE_MASK) + 1, (bits >> SIDE_BITS & SIDE_MASK) + 1);
        }
        ByteBuffer head = chunk.head(input, 10);
        return Size.of(
                input.axis("width", head.getChar(6) & SIDE_MASK), input.axis("height", head.getChar(8) & SIDE_MASK));
    }

    static boolean hasAlpha(InputFile input, RiffChunk lossless) throws IOException {
        return (lossless.head(input, LOSSLESS_HEADER_BYTES).getInt(1) & ALPHA_HINT) != 0;
    }

    static Raster decode(InputFile input, String kind, RiffChunk chunk) throws IOException {
        return decode(input, kind, new byte[0], chunk);
    }

    /** Decodes a lossless bitstream that lacks its header, as that of a plane of alpha does. */
    static Raster decode(InputFile input, Size size, RiffChunk chunk) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(LOSSLESS_HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        header.put(LOSSLESS_SIGNATURE).putInt((size.width() - 1) | (size.height() - 1) << SIDE_BITS | ALPHA_HINT);
        return decode(input, LOSSLESS, header.array(), chunk);
    }

    private static Raster decode(InputFile input, String kind, byte[] header, RiffChunk rest) throws IOException {
        int length = (int) (header.length + rest.length());
        ByteBuffer head = ByteBuffer.allocate(20 + header.length).order(ByteOrder.LITTLE_ENDIAN);
        head.put("RIFF".getBytes(ISO_8859_1)).putInt(12 + length);
        head.put(("WEBP" + kind).getBytes(ISO_8859_1)).putInt(length).put(header);
        var stream = new ImageIoStream(input, head.array(), rest.start(), rest.end());
        try (var decoder =
                new StrictImageReader(input, new WebPImageReaderSpi().createReaderInstance(), stream, _ -> false)) {
            decoder.trustSizes(stream);
            return decoder.read(0, null).getRaster();
        }
    }
}
