package dev.texel.data;

import dev.texel.data.memory.Memory;
import dev.texel.data.memory.OnHost;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Pixels of one {@link Format} in one to three dimensions. Its raw contents are in row-major order.
 *
 * <p>An image has a {@link Header}, which says what its numbers mean. If that has several frames, their planes lie
 * along z in the header's order, and operations still take each frame alone.
 *
 * <p>The host and kernels use the same accessors. Those of {@code float} are <em>scaled</em> as a texture's results
 * are: 8- and 16-bit integers run from 0 (or -1) to 1. Those of {@code int} and {@code double} are <em>unscaled</em>:
 * they carry the stored number. Channels that the format lacks read as 0, and stores round and saturate (see {@link
 * Pixel}). A coordinate out of range throws, on every device; in one dimension, y is 0.
 *
 * {@snippet :
 * Image image = Image.of(Format.GREY8, 640, 480);
 * image.set(10, 20, 0.5f);
 * int stored = image.getInt(10, 20); // 128
 * }
 */
public final class Image extends Data implements Source, Sink {
    private final Format format;
    private final Size size;
    private final Header header;

    private Image(Format format, Size size, @Nullable MemorySegment wrapped) {
        this(new Memory(format, size.width(), size.height(), size.depth(), wrapped), size);
    }

    /** The module's inner packages reach this through {@code InternalAccess}. */
    private Image(Memory memory, Size size) {
        this(memory, Header.of(memory.format(), size));
    }

    private Image(Memory memory, Header header) {
        super(memory);
        this.format = memory.format();
        this.size = header.stackedSize();
        this.header = header;
    }

    /** Returns an image of zeros that holds all frames of a dataset. */
    public static Image of(Header header) {
        return of(header.format(), header.stackedSize()).withHeader(header);
    }

    /** Returns an image of zeros. */
    public static Image of(Format format, Size size) {
        return new Image(format, size, null);
    }

    /** Returns a picture of zeros. */
    public static Image of(Format format, int width, int height) {
        return of(format, Size.of(width, height));
    }

    /** Returns a volume of zeros. */
    public static Image of(Format format, int width, int height, int depth) {
        return of(format, Size.of(width, height, depth));
    }

    /** Returns an image of zeros with the format, the size and the axes of another. */
    public static Image like(Image other) {
        return of(other.header.shape());
    }

    /**
     * Returns an image with a copy of these raw contents. {@code MemorySegment.ofArray} gives those of a Java array.
     *
     * @throws IllegalArgumentException unless they have exactly the image's size. Three channels may be packed, or take
     *     four's room
     */
    public static Image copyOf(Format format, Size size, MemorySegment pixels) {
        long given = pixels.byteSize() % size.count() == 0 ? pixels.byteSize() / size.count() : 0;
        int stored = format.pixelBytes();
        int packed = format.channels() * format.component().bytes();
        if (given != stored && given != packed) {
            String each = packed == stored ? "" + stored : packed + " or " + stored;
            throw new IllegalArgumentException("an image of %s, %s has %d pixels of %s bytes, but was given %d bytes"
                    .formatted(size, format, size.count(), each, pixels.byteSize()));
        }
        Image image = of(format, size);
        long runs = given == stored ? 1 : size.count();
        long run = pixels.byteSize() / runs;
        image.write(bytes -> {
            for (long i = 0; i < runs; i++) {
                MemorySegment.copy(pixels, i * run, bytes, i * stored, run);
            }
        });
        return image;
    }

    /**
     * Returns a view of native memory, which its owner may read and change between runs.
     *
     * @param pixels exactly {@code size.count() * format.pixelBytes()} bytes, in row-major order
     * @throws IllegalArgumentException if they have another size, are on the heap, or belong to a confined arena
     */
    public static Image wrap(Format format, Size size, MemorySegment pixels) {
        return new Image(format, size, pixels);
    }

    @Override
    public Header header() {
        return header;
    }

    /**
     * Returns the same pixels under another header. Nothing is copied, and closing either image closes both.
     *
     * @throws IllegalArgumentException unless the header's frames together have this image's format and lengths
     */
    public Image withHeader(Header other) {
        if (!other.format().equals(format) || !Region.of(other.stackedSize()).equals(Region.of(size))) {
            throw new IllegalArgumentException("a header of %s does not fit %s".formatted(other, this));
        }
        return new Image(memory, other);
    }

    /** Tells whether another image has the very same pixels, as one from {@link #withHeader} has. */
    public boolean sharesPixelsWith(Image other) {
        return memory.equals(other.memory);
    }

    /** Returns what one pixel holds. */
    public Format format() {
        return format;
    }

    /** Returns the extent, with the number of dimensions. */
    public Size size() {
        return size;
    }

    /** Returns the length of x. */
    public int width() {
        return size.width();
    }

    /** Returns the length of y. */
    public int height() {
        return size.height();
    }

    /** Returns the length of z. */
    public int depth() {
        return size.depth();
    }

    /** Returns a pixel's first channel, scaled. */
    public float get(int x, int y) {
        return get(x, y, 0);
    }

    /** Returns a voxel's first channel, scaled. */
    public float get(int x, int y, int z) {
        return cell(x, y, z).getFloat(0);
    }

    /** Returns a pixel, scaled. */
    public Float4 get4(int x, int y) {
        return get4(x, y, 0);
    }

    /** Returns a voxel, scaled. */
    public Float4 get4(int x, int y, int z) {
        return cell(x, y, z).getFloat4();
    }

    /** Returns a pixel's first channel, unscaled. */
    public int getInt(int x, int y) {
        return getInt(x, y, 0);
    }

    /** Returns a voxel's first channel, unscaled. */
    public int getInt(int x, int y, int z) {
        return cell(x, y, z).getInt(0);
    }

    /** Returns a pixel, unscaled. */
    public Int4 getInt4(int x, int y) {
        return getInt4(x, y, 0);
    }

    /** Returns a voxel, unscaled. */
    public Int4 getInt4(int x, int y, int z) {
        return cell(x, y, z).getInt4();
    }

    /** Returns a pixel's first channel, unscaled. */
    public double getDouble(int x, int y) {
        return getDouble(x, y, 0);
    }

    /** Returns a voxel's first channel, unscaled. */
    public double getDouble(int x, int y, int z) {
        return cell(x, y, z).getDouble(0);
    }

    /** Returns a pixel, unscaled. */
    public Double4 getDouble4(int x, int y) {
        return getDouble4(x, y, 0);
    }

    /** Returns a voxel, unscaled. */
    public Double4 getDouble4(int x, int y, int z) {
        return cell(x, y, z).getDouble4();
    }

    /** Returns a pixel's stored bits. */
    public Bits4 getBits4(int x, int y) {
        return getBits4(x, y, 0);
    }

    /** Returns a voxel's stored bits. */
    public Bits4 getBits4(int x, int y, int z) {
        return cell(x, y, z).getBits4();
    }

    /** Returns a pixel as a type of yours, whose codec has this image's format. */
    public <T> T get(int x, int y, Codec<T> codec) {
        return get(x, y, 0, codec);
    }

    /** Returns a voxel as a type of yours, whose codec has this image's format. */
    public <T> T get(int x, int y, int z, Codec<T> codec) {
        return cell(x, y, z, codec).get(codec);
    }

    /** Stores a scaled value in every channel of a pixel. */
    public void set(int x, int y, float value) {
        set(x, y, 0, value);
    }

    /** Stores a scaled value in every channel of a voxel. */
    public void set(int x, int y, int z, float value) {
        set(x, y, z, Float4.all(value));
    }

    /** Stores an integer in every channel of a pixel, as {@link #set(int, int, int, int)} does in a voxel. */
    public void set(int x, int y, int value) {
        set(x, y, 0, value);
    }

    /**
     * Stores an integer in every channel of a voxel, without rounding it to a float first. It is scaled as a float is,
     * so in 8 or 16 bits 1 is white. To store a count there, use {@link #setInt}.
     *
     * @throws IllegalArgumentException if the value looks like a count that scaling would change, as 200 does in 8 bits
     */
    public void set(int x, int y, int z, int value) {
        setInt(x, y, z, Channels.unscaled(format.component(), value));
    }

    /** Stores an integer in every channel of a pixel, as {@link #set(int, int, int, int)} does in a voxel. */
    public void set(int x, int y, long value) {
        set(x, y, 0, value);
    }

    /** Stores an integer in every channel of a voxel, as {@link #set(int, int, int, int)} does. */
    public void set(int x, int y, int z, long value) {
        long bits = Channels.fromLong(format.component(), value);
        set(x, y, z, new Bits4(bits, bits, bits, bits));
    }

    /** Stores an unscaled value in every channel of a pixel. */
    public void setInt(int x, int y, int value) {
        setInt(x, y, 0, value);
    }

    /** Stores an unscaled value in every channel of a voxel. */
    public void setInt(int x, int y, int z, int value) {
        set(x, y, z, Int4.all(value));
    }

    /** Stores an unscaled value in every channel of a pixel. */
    public void setDouble(int x, int y, double value) {
        setDouble(x, y, 0, value);
    }

    /** Stores an unscaled value in every channel of a voxel. */
    public void setDouble(int x, int y, int z, double value) {
        set(x, y, z, Double4.all(value));
    }

    /** Replaces a pixel. */
    public void set(int x, int y, Pixel value) {
        set(x, y, 0, value);
    }

    /** Replaces a voxel. */
    public void set(int x, int y, int z, Pixel value) {
        cell(x, y, z).set(value);
    }

    /** Replaces a pixel with a value of yours, whose codec has this image's format. */
    public <T> void set(int x, int y, Codec<T> codec, T value) {
        set(x, y, 0, codec, value);
    }

    /** Replaces a voxel with a value of yours, whose codec has this image's format. */
    public <T> void set(int x, int y, int z, Codec<T> codec, T value) {
        cell(x, y, z, codec).set(codec, value);
    }

    /**
     * Copies a smaller image of the same format to this place. A device that holds this one uploads that part alone.
     */
    public void paste(Image part, int x, int y, int z) {
        Region region = Cropping.within(size, Region.at(x, y, z, part.size));
        requirePart(region, part);
        Cropping.paste(part, this, region, slice -> slice);
    }

    /**
     * Returns a copy of the part of this size that starts at this place. A picture's size gives one slice. The header
     * is kept, with the origin moved; but a part of several frames is one frame.
     */
    public Image crop(int x, int y, int z, Size partSize) {
        Region region = Cropping.within(size, Region.at(x, y, z, partSize));
        Image part = of(header.cropped(region, partSize));
        Cropping.crop(this, region, slice -> slice, part);
        return part;
    }

    @Override
    public void read(int frame, Region region, Image target) {
        requirePart(Cropping.within(header.size(), region), target);
        Cropping.crop(this, region, slicesOf(frame), target);
    }

    /** Replaces a region of one frame. */
    @Override
    public void write(int frame, Region region, Image pixels) {
        requirePart(Cropping.within(header.size(), region), pixels);
        Cropping.paste(pixels, this, region, slicesOf(frame));
    }

    private IntUnaryOperator slicesOf(int frame) {
        Objects.checkIndex(frame, header.frames());
        return z -> (int) header.plane(frame, z);
    }

    private void requirePart(Region region, Image part) {
        if (!part.format.equals(format)) {
            throw new IllegalArgumentException(
                    "cannot copy between %s and %s: the formats differ".formatted(part, this));
        }
        if (!Region.at(region.x(), region.y(), region.z(), part.size).equals(region)) {
            throw new IllegalArgumentException("%s has not the lengths of the region %s".formatted(part, region));
        }
    }

    private Cell cell(int x, int y, int z) {
        return new Cell(
                memory,
                format,
                Memory.checkIndex(x, width()),
                Memory.checkIndex(y, height()),
                Memory.checkIndex(z, depth()));
    }

    private Cell cell(int x, int y, int z, Codec<?> codec) {
        requireFormatOf(codec);
        return cell(x, y, z);
    }

    @OnHost
    private void requireFormatOf(Codec<?> codec) {
        if (!Codecs.formatOf(codec).equals(format)) {
            throw new IllegalArgumentException(
                    "the codec's format is %s, but the image's is %s".formatted(codec.format(), format));
        }
    }

    @Override
    public String toString() {
        return "Image[" + header + "]";
    }
}
