package dev.texel.io.webp;

import static dev.texel.io.webp.WebpBitstream.LOSSLESS;
import static dev.texel.io.webp.WebpBitstream.LOSSY;

import dev.texel.data.Alpha;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.WholeFrameDecoder;
import dev.texel.io.spi.Xmp;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a WebP's picture, or the first of its animation. */
final class WebpReader {
    private static final int FRAME_HEADER_BYTES = 16;

    /** A lossless picture of one colour takes a few bytes at any size, so this is a limit and not a bound. */
    private static final int PIXELS_PER_BYTE = 1 << 14;

    private final InputFile input;
    private final Map<String, RiffChunk> chunks;
    private final String kind;
    private final RiffChunk bitstream;
    private final @Nullable RiffChunk alphaPlane;
    private final Size canvas;
    private final Region frame;
    private final boolean transparent;
    private final Exif exif;

    WebpReader(InputFile input) throws IOException {
        this.input = input;
        long length = Integer.toUnsignedLong(new RiffChunk(0, 8).head(input, 8).getInt(4));
        input.requireBytes(8, (double) length);
        chunks = RiffChunk.within(input, 12, 8 + length);
        RiffChunk first = chunks.get("ANMF");
        Map<String, RiffChunk> picture =
                first == null ? chunks : RiffChunk.within(input, first.start() + FRAME_HEADER_BYTES, first.end());
        kind = picture.containsKey(LOSSLESS) ? LOSSLESS : LOSSY;
        bitstream = Optional.ofNullable(picture.get(kind))
                .orElseThrow(() -> input.bad("the file is corrupt: it has no picture"));
        alphaPlane = kind.equals(LOSSY) ? picture.get("ALPH") : null;
        Size size = WebpBitstream.size(input, kind, bitstream);
        ByteBuffer place =
                first == null ? ByteBuffer.allocate(FRAME_HEADER_BYTES) : first.head(input, FRAME_HEADER_BYTES);
        frame = Region.at(2 * threeBytes(place, 0), 2 * threeBytes(place, 3), 0, size);
        RiffChunk extended = chunks.get("VP8X");
        ByteBuffer features = extended == null ? null : extended.head(input, 10);
        canvas = features == null ? size : Size.of(threeBytes(features, 4) + 1, threeBytes(features, 7) + 1);
        boolean fills = frame.equals(Region.of(canvas));
        if (first == null ? !fills : !frame.isWithin(canvas)) {
            throw input.bad(
                    "the file is corrupt: its picture of %s does not fit its canvas of %s".formatted(size, canvas));
        }
        WholeFrameDecoder.requirePlausible(input, canvas.width(), canvas.height(), PIXELS_PER_BYTE);
        transparent =
                !fills || alphaPlane != null || (kind.equals(LOSSLESS) && WebpBitstream.hasAlpha(input, bitstream));
        exif = Exif.ofBlock(contents("EXIF").orElse(new byte[0]), canvas.width(), canvas.height());
    }

    Decoder decoder() throws IOException {
        Header header = Header.of(
                        transparent ? Format.RGBA8 : Format.RGB8,
                        exif.orientation().upright())
                .withAlpha(transparent ? Alpha.STRAIGHT : Alpha.NONE)
                .withMetadata(contents("XMP ").map(Xmp::of).stream().toList());
        header = contents("ICCP").map(header::withProfile).orElse(header);
        if (chunks.containsKey("ANMF")) {
            input.leaveUnread("of this animation, only the first picture is read");
        }
        return WholeFrameDecoder.ofFirstPicture(input, exif.addTo(header, Optional.empty()), this::decode);
    }

    private Optional<byte[]> contents(String name) throws IOException {
        RiffChunk chunk = chunks.get(name);
        return chunk == null ? Optional.empty() : Optional.of(input.bytes(chunk.start(), chunk.length()));
    }

    private static int threeBytes(ByteBuffer bytes, int at) {
        return bytes.getChar(at) | (bytes.get(at + 2) & 0xff) << 16;
    }

    private void decode(PackedPixels pixels) throws IOException {
        int width = frame.width();
        Raster colours = WebpBitstream.decode(input, kind, bitstream);
        byte[] alpha = alphaPlane == null ? null : WebpAlpha.decode(input, alphaPlane, Size.of(width, frame.height()));
        int bands = colours.getNumBands();
        byte[] row = new byte[width * bands];
        byte[] opacity = new byte[width];
        Arrays.fill(opacity, (byte) 0xff);
        var rgb = new PackedPixels(bands == 3 ? Format.RGB8 : Format.RGBA8, pixels.memory());
        ExifOrientation orientation = exif.orientation();
        pixels.memory().fill((byte) 0);
        for (int y = 0; y < frame.height(); y++) {
            long first = orientation.index(frame.x(), frame.y() + y);
            colours.getDataElements(0, y, width, 1, row);
            rgb.put(row, width, first, orientation.step());
            if (transparent && bands == 3) {
                pixels.putChannel(
                        alpha == null ? opacity : alpha,
                        alpha == null ? 0 : y * width,
                        1,
                        3,
                        width,
                        first,
                        orientation.step());
            }
        }
    }
}
