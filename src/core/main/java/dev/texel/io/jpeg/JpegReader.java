package dev.texel.io.jpeg;

import static dev.texel.io.jpeg.JpegSegment.ADOBE;
import static dev.texel.io.jpeg.JpegSegment.APP0;
import static dev.texel.io.jpeg.JpegSegment.APP1;
import static dev.texel.io.jpeg.JpegSegment.APP14;
import static dev.texel.io.jpeg.JpegSegment.JFIF;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.io.spi.Cmyk;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.ImageIoStream;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.StrictImageReader;
import dev.texel.io.spi.UnreadMetadata;
import dev.texel.io.spi.WholeFrameDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;

/**
 * Reads JPEG with the JDK's decoder. That sees no metadata but a marker that names the colour space, since it would
 * convert by a profile, and guesses otherwise than libjpeg does.
 */
final class JpegReader {
    // The values of Adobe's transform.
    private static final int AS_STORED = 0;
    private static final int YCBCR = 1;
    private static final int YCCK = 2;
    private static final int TRANSFORM_AT = 6;

    /** Every block of 8 x 8 takes at least one bit. */
    private static final int PIXELS_PER_BYTE = 512;

    /** The decoder's warnings about faults in headers that cameras often make, and that change no pixel. */
    private static final Pattern HARMLESS =
            Pattern.compile("Invalid SOS parameters|extraneous bytes before marker 0x(?!d[0-79])");

    private static final Pattern LEFT_OVER = Pattern.compile("(\\d{1,9}) extraneous bytes before marker 0xd9");

    private final InputFile input;
    private final JpegSegments segments;
    private final ByteBuffer frame;
    private final int bands;
    private final byte[] adobe;
    private final Exif exif;
    private final long end;

    private JpegReader(InputFile input, long start) throws IOException {
        this.input = input;
        segments = new JpegSegments(input, start);
        frame = frame();
        bands = frame.get(5);
        adobe = segments.first(APP14, ADOBE);
        int height = input.axis("height", frame.getChar(1));
        int width = input.axis("width", frame.getChar(3));
        input.requireBytes(segments.scan(), (double) width * height / PIXELS_PER_BYTE);
        exif = Exif.ofBlock(segments.first(APP1, Exif.PREFIX), width, height);
        end = JpegTrailer.endOfPicture(input, segments.scan());
    }

    static Decoder open(InputFile input) throws IOException {
        JpegReader first = new JpegReader(input, 0);
        List<JpegSegments.Listed> listed = first.segments.otherPictures();
        List<JpegSegments.Listed> others =
                listed.stream().filter(it -> !it.isPreview()).toList();
        int picked = input.settings().image().orElse(0);
        if (picked > others.size()) {
            throw input.bad("there is no picture %d: it has %d, counted from 0".formatted(picked, others.size() + 1));
        }
        JpegTrailer trailer = JpegTrailer.from(
                input, listed.stream().mapToLong(JpegSegments.Listed::end).reduce(first.end, Math::max));
        if (!others.isEmpty()) {
            input.leaveUnread("only one of its %d pictures is read: --image or FileOptions.withImage picks which"
                    .formatted(others.size() + 1));
        }
        if (trailer == JpegTrailer.PICTURES) {
            input.leaveUnread("the video or the pictures that are appended to it are not read");
        }
        JpegReader reader = picked == 0
                ? first
                : new JpegReader(input, others.get(picked - 1).start());
        Header header = reader.header();
        header = trailer == JpegTrailer.DATA ? header.plus(new UnreadMetadata("the data after the picture")) : header;
        return new WholeFrameDecoder(input, header, (_, pixels) -> reader.decode(pixels));
    }

    private ByteBuffer frame() throws FileRefusedException {
        JpegSegment segment = segments.coding().stream()
                .filter(it -> it.marker() <= 0xcf && it.marker() != 0xc4 && it.marker() != 0xc8 && it.marker() != 0xcc)
                .findFirst()
                .orElseThrow(() -> input.bad("the file is corrupt: it has no frame header"));
        // The decoder refuses a header that is too short.
        ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(segment.after(""), 18));
        if (segment.marker() > 0xc2 || header.get(0) != 8) {
            throw input.bad("lossless, arithmetic and 12-bit JPEG are not supported: convert it to PNG or TIFF");
        }
        if (header.get(5) != 1 && header.get(5) != 3 && header.get(5) != 4) {
            throw input.bad("a JPEG has 1, 3 or 4 channels, not " + (header.get(5) & 0xff));
        }
        return header;
    }

    private Header header() {
        Header header = Header.of(
                        bands == 1 ? Format.GREY8 : Format.RGB8,
                        exif.orientation().upright())
                .withMetadata(segments.notes());
        if (bands == 4) {
            input.warn(Cmyk.WARNING);
        } else {
            header = segments.profile().map(header::withProfile).orElse(header);
        }
        header = subsampling().map(header::plus).orElse(header);
        return exif.addTo(header, segments.density());
    }

    private Optional<ChromaSubsampling> subsampling() {
        int luma = frame.get(7);
        int chroma = frame.get(10);
        int across = (luma >> 4 & 15) / Math.max(1, chroma >> 4 & 15);
        int down = (luma & 15) / Math.max(1, chroma & 15);
        boolean usable = bands > 1 && across * down >= 1 && across * down <= 4;
        return usable ? Optional.of(new ChromaSubsampling(across, down)) : Optional.empty();
    }

    /** Decides as libjpeg does: by JFIF, by Adobe's marker, and then by the names of the components. */
    private int transform() {
        boolean marked = adobe.length > TRANSFORM_AT;
        boolean asStored = marked && adobe[TRANSFORM_AT] == AS_STORED;
        if (bands == 3) {
            boolean namedRgb = frame.get(6) == 'R' && frame.get(9) == 'G' && frame.get(12) == 'B';
            return segments.first(APP0, JFIF).length == 0 && (marked ? asStored : namedRgb) ? AS_STORED : YCBCR;
        }
        return bands == 4 && marked && !asStored ? YCCK : AS_STORED;
    }

    private void decode(PackedPixels pixels) throws IOException {
        var head = new ByteArrayOutputStream();
        head.write(new byte[] {-1, (byte) 0xd8});
        JpegSegment.of(APP14, ADOBE, new byte[] {0, 100, 0, 0, 0, 0, (byte) transform()})
                .writeTo(head);
        for (JpegSegment segment : segments.coding()) {
            segment.writeTo(head);
        }
        var stream = new ImageIoStream(input, head.toByteArray(), segments.scan(), end);
        var jpeg = StrictImageReader.ofJdk(ImageIO.getImageReadersByFormatName("jpeg"));
        try (var decoder = new StrictImageReader(input, jpeg, stream, this::isHarmless)) {
            decoder.readInto(new JpegRows(pixels, exif.orientation(), bands, adobe.length > TRANSFORM_AT));
        }
    }

    /** Bytes that are left over after the last pixel mean damage, unless they are an encoder's padding of zeros. */
    private boolean isHarmless(String warning) {
        Matcher leftOver = LEFT_OVER.matcher(warning);
        if (!leftOver.find()) {
            return HARMLESS.matcher(warning).find();
        }
        int count = Integer.parseInt(leftOver.group(1));
        try {
            return Arrays.equals(input.bytes(end - 2 - count, count), new byte[count]);
        } catch (IOException _) {
            return false;
        }
    }
}
