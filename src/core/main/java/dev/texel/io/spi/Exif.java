package dev.texel.io.spi;

import static dev.texel.io.spi.ExifDirectories.FIRST;
import static dev.texel.io.spi.ExifDirectories.GPS;
import static dev.texel.io.spi.ExifDirectories.INTEROPERABILITY;
import static dev.texel.io.spi.ExifDirectories.MAKER_NOTE;
import static dev.texel.io.spi.ExifDirectories.PHOTO;
import static dev.texel.io.spi.ExifDirectories.fieldsOf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.data.Size;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * A picture's EXIF tags, which pass between JPEG, PNG, WebP and TIFF. What they say of the pixels is refreshed when
 * they are written. The thumbnail is never read, since it would show what a crop has removed.
 */
public final class Exif implements Metadata {
    /** What stands before the block in a JPEG, and by mistake in some other files. */
    public static final String PREFIX = "Exif\0\0";

    private static final int ORIENTATION = 274;
    private static final int X_RESOLUTION = 282;
    private static final int Y_RESOLUTION = 283;
    private static final int RESOLUTION_UNIT = 296;
    private static final int CHROMA_POSITION = 531;
    private static final int WIDTH = 40962;
    private static final int HEIGHT = 40963;
    private static final String NOTE = "the camera maker's notes";

    private static final Set<Integer> REFRESHED =
            Set.of(ORIENTATION, X_RESOLUTION, Y_RESOLUTION, RESOLUTION_UNIT, CHROMA_POSITION, WIDTH, HEIGHT);

    /** Name, description, make, model, software, date, artist, computer, white, primaries, rating and copyright. */
    private static final Set<Integer> DESCRIPTIVE =
            Set.of(269, 270, 271, 272, 305, 306, 315, 316, 318, 319, 18246, 18249, 33432);

    /** XMP, Photoshop's resources and layers, the profile and DNG's data: they can hide previews, or go stale. */
    private static final Set<Integer> CONTAINERS = Set.of(700, 34377, 34675, 37724, 50740, MAKER_NOTE);

    /** The subject's area and place, and the pixels to a unit of the sensor. */
    private static final Set<Integer> IN_PIXELS = Set.of(37396, 41492, 41486, 41487, 41488);

    /** The start of a JPEG, but for its first byte, which some makers overwrite. */
    private static final Pattern PREVIEW = Pattern.compile("\330\377[\304\333\340\341]");

    private final Map<Integer, SortedMap<Integer, ExifField>> directories;
    private final ByteOrder order;
    private final long makerNoteAt;
    private final ExifOrientation orientation;

    /**
     * EXIF for a TIFF file.
     *
     * @param fields for the first directory, by ascending tag. They include the pointers to the other directories
     * @param directories those others, which must be written at the position that was named. There may be none
     */
    @SuppressWarnings("ArrayRecordComponent") // it is written once, and never compared
    public record InTiff(List<ExifField> fields, byte[] directories) {}

    private Exif(ExifDirectories read, int width, int height) {
        this.directories = Map.copyOf(read.fields);
        this.order = read.order;
        this.makerNoteAt = read.makerNoteAt;
        this.orientation = new ExifOrientation((long) number(ORIENTATION, 1), width, height);
    }

    /** Reads the block of a JPEG, PNG or WebP, which may be empty or damaged, for a picture of this stored size. */
    public static Exif ofBlock(byte[] block, int width, int height) throws IOException {
        int start = new String(block, 0, Math.min(block.length, 6), ISO_8859_1).equals(PREFIX) ? PREFIX.length() : 0;
        ByteStore bytes = (at, target) -> target.put(target.position(), block, start + (int) at, target.remaining());
        IntPredicate wanted = tag -> isDescriptive(tag) || (tag > CHROMA_POSITION + 1 && !CONTAINERS.contains(tag));
        return new Exif(
                new ExifDirectories(bytes, block.length - start, wanted.or(REFRESHED::contains)), width, height);
    }

    /**
     * Reads the descriptive tags of a TIFF's or BigTIFF's first directory, and its EXIF and GPS directories.
     *
     * @param ignored tags that the caller has taken for something else, such as a description that is ImageJ's
     */
    public static Exif ofTiff(InputFile input, int width, int height, Set<Integer> ignored) throws IOException {
        IntPredicate wanted = tag -> (isDescriptive(tag) || REFRESHED.contains(tag)) && !ignored.contains(tag);
        return new Exif(new ExifDirectories(input, input.size(), wanted), width, height);
    }

    /** The ranges are EXIF's own tags, which some programs put in the first directory, and those of Windows. */
    private static boolean isDescriptive(int tag) {
        return DESCRIPTIVE.contains(tag) || (tag >= 36864 && tag <= 37386) || (tag >= 40091 && tag <= 40095);
    }

    public ExifOrientation orientation() {
        return orientation;
    }

    /** Returns the resolution of the stored picture. */
    public Optional<PixelDensity> density() {
        double unit = number(RESOLUTION_UNIT, 2);
        double metres = unit == 2 ? PixelDensity.INCH : unit == 3 ? PixelDensity.CENTIMETRE : PixelDensity.RATIO;
        return PixelDensity.of(number(X_RESOLUTION, 0), number(Y_RESOLUTION, 0), metres);
    }

    /** Returns a header with these tags, unless they say nothing but what a header does. */
    public Header addTo(Header header) {
        boolean saysMore = directories.values().stream().anyMatch(fields -> !REFRESHED.containsAll(fields.keySet()));
        return saysMore ? header.plus(this) : header;
    }

    /**
     * Returns a header with these tags and with a spacing. The file's own resolution comes first, unless the tags have
     * the same one before it was rounded.
     */
    public Header addTo(Header header, Optional<PixelDensity> own) {
        return density()
                .filter(exact -> own.isEmpty() || own.get().isRoundingOf(exact))
                .or(() -> own.map(PixelDensity::unrounded))
                .map(known -> addTo(header).withGeometry(known.geometry(orientation)))
                .orElse(addTo(header));
    }

    /** Returns the values of a tag of the first directory as they were stored. There are none if it is absent. */
    public ByteBuffer values(int tag) {
        ExifField field = fieldsOf(FIRST, directories).get(tag);
        return ByteBuffer.wrap(field == null ? new byte[0] : field.bytes(order)).order(order);
    }

    /** Returns the block for a JPEG or PNG, without the prefix: the header's tags, if any, and its resolution. */
    public static Optional<byte[]> block(Header header, int maxBytes, OutputFile output) throws IOException {
        Exif exif = header.metadata(Exif.class).orElse(ofBlock(new byte[0], 1, 1));
        var fields = exif.refreshed(header, output);
        exif.describeStorage(header, fieldsOf(FIRST, fields));
        ExifField note = fieldsOf(PHOTO, fields).get(MAKER_NOTE);
        if (note != null && exif.makerNoteAt >= 8) {
            byte[] contents = note.bytes(exif.order);
            if (exif.makerNoteAt + contents.length <= maxBytes
                    && !PREVIEW.matcher(new String(contents, ISO_8859_1)).find()) {
                var layout = new ExifLayout(fields, exif.order, false, 0);
                layout.pinMakerNote((int) exif.makerNoteAt, contents.length);
                byte[] block = layout.block();
                if (block.length <= maxBytes) {
                    return Optional.of(block);
                }
            }
            fieldsOf(PHOTO, fields).remove(MAKER_NOTE);
            output.leaveOut(NOTE);
        }
        byte[] block = new ExifLayout(fields, exif.order, false, 0).block();
        if (block.length > maxBytes) {
            output.leaveOut(exif.name());
            return Optional.empty();
        }
        return Optional.of(block);
    }

    /**
     * Returns the tags for a TIFF of this header, but for the orientation and the resolution, which are the writer's.
     *
     * @param position where the other directories will be, within the first 4 GiB. Their length does not depend on it,
     *     if it is even
     */
    public InTiff inTiff(Header header, ByteOrder tiffOrder, boolean bigTiff, long position, OutputFile output) {
        var fields = refreshed(header, output);
        if (fieldsOf(PHOTO, fields).remove(MAKER_NOTE) != null) {
            output.leaveOut(NOTE);
        }
        var layout = new ExifLayout(fields, tiffOrder, bigTiff, position);
        List<ExifField> first = layout.linked(FIRST);
        return new InTiff(first, layout.bytes());
    }

    /** Returns a copy of every directory, without what the picture's changes have made untrue. */
    private Map<Integer, SortedMap<Integer, ExifField>> refreshed(Header header, OutputFile output) {
        Map<Integer, SortedMap<Integer, ExifField>> copy = new HashMap<>();
        for (int directory : List.of(FIRST, PHOTO, GPS, INTEROPERABILITY)) {
            copy.put(directory, new TreeMap<>(fieldsOf(directory, directories)));
        }
        Size size = header.size();
        SortedMap<Integer, ExifField> photo = fieldsOf(PHOTO, copy);
        if (!photo.isEmpty()) {
            photo.put(WIDTH, ExifField.ofLong(WIDTH, size.width()));
            photo.put(HEIGHT, ExifField.ofLong(HEIGHT, size.height()));
        }
        boolean moved =
                orientation.code() != 1 || size.width() != orientation.width() || size.height() != orientation.height();
        if (moved && photo.keySet().removeAll(IN_PIXELS)) {
            output.leaveOut("the EXIF tags that count in the old pixels");
        }
        fieldsOf(INTEROPERABILITY, copy).tailMap(4097).clear(); // the size again
        fieldsOf(FIRST, copy).keySet().removeAll(REFRESHED);
        return copy;
    }

    private void describeStorage(Header header, Map<Integer, ExifField> first) {
        first.put(ORIENTATION, ExifField.ofShort(ORIENTATION, 1));
        if (fieldsOf(FIRST, directories).containsKey(CHROMA_POSITION)) {
            first.put(CHROMA_POSITION, ExifField.ofShort(CHROMA_POSITION, 1));
        }
        PixelDensity.of(header).filter(Exif::holds).ifPresent(density -> {
            int unit = density.isRatio() ? 1 : density.metres() == PixelDensity.INCH ? 2 : 3;
            first.put(X_RESOLUTION, ExifField.ofRational(X_RESOLUTION, density.x()));
            first.put(Y_RESOLUTION, ExifField.ofRational(Y_RESOLUTION, density.y()));
            first.put(RESOLUTION_UNIT, ExifField.ofShort(RESOLUTION_UNIT, unit));
        });
    }

    /** Tells whether a block's fractions can give a resolution. */
    public static boolean holds(PixelDensity density) {
        return Math.min(density.x(), density.y()) >= 1e-6 && Math.max(density.x(), density.y()) <= Integer.MAX_VALUE;
    }

    private double number(int tag, double otherwise) {
        ExifField field = fieldsOf(FIRST, directories).get(tag);
        return field == null ? otherwise : field.number();
    }

    @Override
    public String name() {
        return "the EXIF tags";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Exif that && directories.equals(that.directories);
    }

    @Override
    public int hashCode() {
        return directories.hashCode();
    }
}
