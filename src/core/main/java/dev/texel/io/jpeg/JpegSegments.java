package dev.texel.io.jpeg;

import static dev.texel.io.jpeg.JpegSegment.ADOBE;
import static dev.texel.io.jpeg.JpegSegment.APP0;
import static dev.texel.io.jpeg.JpegSegment.APP1;
import static dev.texel.io.jpeg.JpegSegment.APP13;
import static dev.texel.io.jpeg.JpegSegment.APP2;
import static dev.texel.io.jpeg.JpegSegment.COMMENT;
import static dev.texel.io.jpeg.JpegSegment.JFIF;
import static dev.texel.io.jpeg.JpegSegment.PHOTOSHOP;
import static dev.texel.io.jpeg.JpegSegment.PROFILE;
import static dev.texel.io.jpeg.JpegSegment.XMP;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Metadata;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PixelDensity;
import dev.texel.io.spi.UnreadMetadata;
import dev.texel.io.spi.Xmp;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a JPEG says before its pixels. */
final class JpegSegments {
    static final int START_OF_SCAN = 0xda;

    private static final String MULTI_PICTURE = "MPF\0";
    private static final int PICTURE_LIST = 0xb002;
    private static final int PREVIEW = 1;

    /** Segments that are read, or that only say how the file was stored. */
    private static final List<String> KNOWN =
            List.of(JFIF, "JFXX", Exif.PREFIX, XMP, PROFILE, MULTI_PICTURE, PHOTOSHOP, ADOBE, "Ducky", "AVI1");

    /** Of Photoshop's resources: IPTC, its digest, and the copyright's flag and address. Others have thumbnails. */
    private static final Set<Integer> CREDITS = Set.of(0x404, 0x425, 0x40a, 0x40b);

    private final InputFile input;
    private final List<JpegSegment> all = new ArrayList<>();
    private long scan;
    private long multiPictureAt;

    /** A picture that a multi-picture file lists. */
    record Listed(long start, long end, boolean isPreview) {}

    JpegSegments(InputFile input, long start) throws IOException {
        this.input = input;
        scan = start + 2;
        for (byte[] head = input.bytes(scan, 4);
                !isMarker(head) || (head[1] & 0xff) != START_OF_SCAN;
                head = input.bytes(scan, 4)) {
            if (isMarker(head)) {
                int length = ByteBuffer.wrap(head).getChar(2);
                var segment = JpegSegment.of(head[1] & 0xff, "", input.bytes(scan + 4, length - 2));
                all.add(segment);
                multiPictureAt = segment.is(APP2, MULTI_PICTURE) ? scan + 4 + MULTI_PICTURE.length() : multiPictureAt;
                scan += 2 + length;
            } else {
                scan++; // cameras leave stray bytes between segments
            }
        }
    }

    private static boolean isMarker(byte[] head) {
        return head[0] == -1 && hasLength(head[1] & 0xff);
    }

    static boolean hasLength(int marker) {
        return marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > 0xd9);
    }

    /** Returns the position of the first scan's marker. */
    long scan() {
        return scan;
    }

    /** Returns the frame's header and the tables of the codec. */
    List<JpegSegment> coding() {
        return all.stream().filter(segment -> segment.marker() < APP0).toList();
    }

    /** Returns what follows the prefix in the first such segment, or no bytes. */
    byte[] first(int marker, String prefix) {
        return each(marker, prefix).findFirst().orElse(new byte[0]);
    }

    private Stream<byte[]> each(int marker, String prefix) {
        return all.stream().filter(segment -> segment.is(marker, prefix)).map(segment -> segment.after(prefix));
    }

    Optional<PixelDensity> density() {
        ByteBuffer jfif = ByteBuffer.wrap(Arrays.copyOf(first(APP0, JFIF), 7));
        double unit =
                jfif.get(2) == 1 ? PixelDensity.INCH : jfif.get(2) == 2 ? PixelDensity.CENTIMETRE : PixelDensity.RATIO;
        return PixelDensity.of(jfif.getChar(3), jfif.getChar(5), unit);
    }

    Optional<byte[]> profile() {
        SortedMap<Integer, byte[]> parts = new TreeMap<>();
        each(APP2, PROFILE).filter(part -> part.length >= 2).forEach(part -> parts.put(part[0] & 0xff, part));
        if (parts.values().stream().anyMatch(part -> (part[1] & 0xff) > parts.size())) {
            input.warn("the colour profile is left out: a part of it is missing");
            return Optional.empty();
        }
        var profile = new ByteArrayOutputStream();
        parts.values().forEach(part -> profile.write(part, 2, part.length - 2));
        return profile.size() == 0 ? Optional.empty() : Optional.of(profile.toByteArray());
    }

    /** Returns the pictures after the first. An editor may have cut them off and left the list. */
    List<Listed> otherPictures() throws IOException {
        ByteBuffer list = Exif.ofBlock(first(APP2, MULTI_PICTURE), 1, 1).values(PICTURE_LIST);
        List<Listed> pictures = new ArrayList<>();
        for (int at = 16; at + 16 <= list.capacity(); at += 16) {
            long start = multiPictureAt + Integer.toUnsignedLong(list.getInt(at + 8));
            long end = start + Integer.toUnsignedLong(list.getInt(at + 4));
            if (start + 2 <= input.size()
                    && ByteBuffer.wrap(input.bytes(start, 2)).getChar() == 0xffd8) {
                int type = list.getInt(at) & 0xffffff;
                pictures.add(new Listed(start, end, type >> 16 == PREVIEW));
            }
        }
        return pictures;
    }

    List<Metadata> notes() {
        List<Metadata> notes = new ArrayList<>();
        each(APP1, XMP).limit(1).map(Xmp::of).forEach(notes::add);
        addPhotoshop(notes);
        List<JpegSegment> comments =
                all.stream().filter(it -> it.marker() == COMMENT).toList();
        if (!comments.isEmpty()) {
            notes.add(new JpegNote("the comments", comments));
        }
        if (all.stream()
                .anyMatch(it -> it.marker() >= APP0
                        && it.marker() != COMMENT
                        && KNOWN.stream().noneMatch(it.contents()::startsWith))) {
            notes.add(new UnreadMetadata("the JPEG's other segments"));
        }
        return notes;
    }

    /** Each resource has a signature, a number, a name and a length. Names and contents are padded to even lengths. */
    private void addPhotoshop(List<Metadata> notes) {
        var joined = new ByteArrayOutputStream();
        each(APP13, PHOTOSHOP).forEach(joined::writeBytes);
        ByteBuffer resources = ByteBuffer.wrap(Arrays.copyOf(joined.toByteArray(), joined.size() + joined.size() % 2));
        var kept = new ByteArrayOutputStream();
        boolean paths = false;
        for (int at = 0; at + 12 <= resources.capacity(); ) {
            int lengthAt = at + 6 + ((resources.get(at + 6) & 0xff) + 2) / 2 * 2;
            long length = lengthAt + 4 > resources.capacity() ? 0 : Integer.toUnsignedLong(resources.getInt(lengthAt));
            long end = lengthAt + 4 + length + length % 2;
            if (end > resources.capacity()) {
                break;
            }
            int number = resources.getChar(at + 4);
            if (CREDITS.contains(number)) {
                kept.write(resources.array(), at, (int) end - at);
            }
            paths |= number >= 2000 && number < 3000;
            at = (int) end;
        }
        if (kept.size() > 0) {
            notes.add(new JpegNote("the IPTC tags", split(kept.toString(ISO_8859_1))));
        }
        if (paths) {
            notes.add(new UnreadMetadata("Photoshop's paths"));
        }
    }

    private static List<JpegSegment> split(String resources) {
        int room = JpegSegment.MAX_BYTES - PHOTOSHOP.length();
        return IntStream.iterate(0, at -> at < resources.length(), at -> at + room)
                .mapToObj(at -> resources.substring(at, Math.min(at + room, resources.length())))
                .map(part -> new JpegSegment(APP13, PHOTOSHOP + part))
                .toList();
    }
}
