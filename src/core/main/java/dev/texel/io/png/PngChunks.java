package dev.texel.io.png;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Metadata;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PixelDensity;
import dev.texel.io.spi.UnreadMetadata;
import dev.texel.io.spi.Xmp;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.InflaterInputStream;

/** What a PNG says beside its pixels. Chunks of pixels are stepped over, and checked only when they are decoded. */
final class PngChunks {
    static final String XMP = "XML:com.adobe.xmp";

    private static final Set<String> LAYOUT = Set.of("IHDR", "PLTE", "tRNS", "iCCP", "eXIf", "pHYs", "acTL");
    private static final List<String> COLOUR_SPACE = List.of("cICP", "mDCV", "cLLI", "sRGB", "gAMA", "cHRM");
    private static final Set<String> TEXT = Set.of("tEXt", "zTXt", "iTXt");

    /** These say only how the pixels were stored, and when, so they go without a warning. */
    private static final Set<String> STORAGE =
            Set.of("IDAT", "IEND", "fcTL", "fdAT", "bKGD", "hIST", "sBIT", "sPLT", "tIME", "iDOT", "vpAg", "orNT");

    /** ImageMagick's copies of other files' metadata, as text. A whole block can hold a thumbnail. */
    private static final Pattern BLOCK = Pattern.compile("Raw profile type (?!iptc).*");

    private static final Pattern STALE = Pattern.compile(
            "(exif|tiff):(thumbnail:.*|Orientation|Pixel.Dimension|(Exif)?Image(Width|Length)|.?Resolution(Unit)?)");

    private static final int[] SRGB_GAMMA = {45455};
    private static final int[] SRGB_PRIMARIES = {31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000};
    private static final int[] SRGB_CODE_POINTS = {0x010d0001};
    private static final int MAX_UNPACKED_BYTES = 1 << 24;

    private final InputFile input;
    private final Map<String, PngChunk> first = new HashMap<>();
    private final List<PngChunk> text = new ArrayList<>();
    private final Set<Metadata> others = new LinkedHashSet<>();
    private long compressedBytes;

    private interface Visitor {
        void visit(String type, long position, int length) throws IOException;
    }

    PngChunks(InputFile input) throws IOException {
        this.input = input;
        forEach((type, position, length) -> {
            if (isKept(type)) {
                check(position, length);
                keep(new PngChunk(type, input.bytes(position + 8, length)));
            } else if (!STORAGE.contains(type)) {
                others.add(new UnreadMetadata("the PNG's other chunks"));
            }
            compressedBytes += type.equals("IDAT") ? length : 0;
        });
    }

    private static boolean isKept(String type) {
        return LAYOUT.contains(type) || COLOUR_SPACE.contains(type) || TEXT.contains(type);
    }

    void checkTheRest() throws IOException {
        forEach((type, position, length) -> {
            if (!isKept(type)) {
                check(position, length);
            }
        });
    }

    private void forEach(Visitor visitor) throws IOException {
        long position = PngChunk.SIGNATURE.length();
        for (String type = ""; !type.equals("IEND"); ) {
            byte[] head = input.bytes(position, 12);
            int length = ByteBuffer.wrap(head).getInt();
            input.requireBytes(position + 12, length);
            type = new String(head, 4, 4, ISO_8859_1);
            visitor.visit(type, position, length);
            position += 12L + length;
        }
    }

    private void check(long position, int length) throws IOException {
        CRC32 crc = new CRC32();
        long end = position + 8 + length;
        for (long at = position + 4; at < end; at += 1 << 16) {
            crc.update(input.bytes(at, Math.min(1 << 16, end - at)));
        }
        if ((int) crc.getValue() != ByteBuffer.wrap(input.bytes(end, 4)).getInt()) {
            throw input.bad("the file is corrupt: the chunk at byte %,d fails its checksum".formatted(position));
        }
    }

    private void keep(PngChunk chunk) {
        if (!TEXT.contains(chunk.type())) {
            first.putIfAbsent(chunk.type(), chunk);
            return;
        }
        byte[] data = chunk.data().array();
        String keyword = new String(data, 0, Math.max(0, afterText(data, 0) - 1), ISO_8859_1);
        if (keyword.equals(XMP)) {
            others.add(textOf(chunk).<Metadata>map(Xmp::of).orElse(new UnreadMetadata("the XMP metadata")));
        } else if (BLOCK.matcher(keyword).matches()) {
            others.add(new UnreadMetadata("the metadata that ImageMagick stored as text"));
        } else if (!STALE.matcher(keyword).matches()) {
            text.add(chunk);
        }
    }

    /** Returns the position after the next zero, or else the end. */
    private static int afterText(byte[] data, int from) {
        int at = Math.min(from, data.length);
        while (at < data.length && data[at] != 0) {
            at++;
        }
        return Math.min(at + 1, data.length);
    }

    private static Optional<byte[]> textOf(PngChunk chunk) {
        byte[] data = chunk.data().array();
        int start = afterText(data, 0);
        if (chunk.type().equals("zTXt")) {
            return inflated(data, start + 1);
        }
        boolean international = chunk.type().equals("iTXt") && start < data.length;
        int from = international ? afterText(data, afterText(data, start + 2)) : start;
        return international && data[start] != 0
                ? inflated(data, from)
                : Optional.of(Arrays.copyOfRange(data, from, data.length));
    }

    private static Optional<byte[]> inflated(byte[] data, int start) {
        try (var in = new InflaterInputStream(new ByteArrayInputStream(data, start, data.length))) {
            byte[] contents = in.readNBytes(MAX_UNPACKED_BYTES);
            return in.read() < 0 ? Optional.of(contents) : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Returns a chunk's contents, which are empty if it is absent. */
    ByteBuffer first(String type) {
        PngChunk chunk = first.get(type);
        return chunk == null ? ByteBuffer.allocate(0) : chunk.data();
    }

    long compressedBytes() {
        return compressedBytes;
    }

    boolean isAnimated() {
        return first.containsKey("acTL");
    }

    Optional<byte[]> profile() {
        byte[] data = first("iCCP").array();
        Optional<byte[]> profile = inflated(data, afterText(data, 0) + 1);
        if (data.length > 0 && profile.isEmpty()) {
            input.warn("the colour profile is left out: it is corrupt, or over 16 MiB");
        }
        return profile;
    }

    Optional<PixelDensity> density() {
        ByteBuffer data = first("pHYs");
        return data.remaining() == 9
                ? PixelDensity.of(
                        data.getInt(), data.getInt(), data.get() == 1 ? PixelDensity.METRE : PixelDensity.RATIO)
                : Optional.empty();
    }

    List<Metadata> notes() {
        List<Metadata> notes = new ArrayList<>(others);
        List<PngChunk> colours =
                COLOUR_SPACE.stream().filter(first::containsKey).map(first::get).toList();
        if (!colours.isEmpty()) {
            notes.add(isPlain() ? new PngNote.PlainColours(colours) : new PngNote.SpecialColours(colours));
        }
        if (!text.isEmpty()) {
            notes.add(new PngNote.Text(List.copyOf(text)));
        }
        return notes;
    }

    /** Of the chunks that name a colour space, cICP counts first, then a profile or sRGB, and then the rest. */
    private boolean isPlain() {
        if (first.containsKey("cICP")) {
            return isNear("cICP", SRGB_CODE_POINTS, 0);
        }
        return first.containsKey("iCCP")
                || first.containsKey("sRGB")
                || (isNear("gAMA", SRGB_GAMMA, 100) && isNear("cHRM", SRGB_PRIMARIES, 100));
    }

    /** Programs round sRGB's numbers differently. A chunk that is absent differs in nothing. */
    private boolean isNear(String type, int[] numbers, int tolerance) {
        ByteBuffer data = first(type);
        return IntStream.range(0, Math.min(numbers.length, data.remaining() / 4))
                .allMatch(i -> Math.abs((long) data.getInt(4 * i) - numbers[i]) <= tolerance);
    }
}
