package dev.texel.io;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.spi.InputFile;
import java.awt.image.BufferedImage;
import java.lang.foreign.MemorySegment;

/**
 * Copies pixels between images and a program's own memory: a {@link BufferedImage}, packed bytes, or planar floats.
 * {@code MemorySegment.ofArray} and {@code ofBuffer} give the segment of an array or a buffer.
 *
 * {@snippet :
 * MemorySegment video = MemorySegment.ofArray(new byte[1920 * 1080 * 3]);
 * try (Image frame = Pixels.fromBytes(video, Pixels.Layout.BGR, 1920 * 3, Size.of(1920, 1080))) {
 *     float[] tensor = Pixels.toPlanar(frame);
 * }
 * }
 */
public final class Pixels {
    /**
     * The bytes of one pixel, in the order of their addresses.
     *
     * {@snippet :
     * byte[] forOpenCv = Pixels.toBytes(Image.of(Format.RGB8, 640, 480), Pixels.Layout.BGR);
     * }
     */
    public enum Layout {
        /** One byte. */
        GREY,
        /** Red, green and blue. */
        RGB,
        /** Blue, green and red, as OpenCV has them. */
        BGR,
        /** Red, green, blue and alpha. */
        RGBA,
        /** Blue, green, red and alpha, which is also an {@code int} of ARGB on a little-endian machine. */
        BGRA,
        /** Alpha, red, green and blue. */
        ARGB,
        /** Alpha, blue, green and red. */
        ABGR;

        /** Returns the size of a pixel. */
        public int bytes() {
            return this == GREY ? 1 : name().length();
        }
    }

    private Pixels() {}

    /** Returns a copy with the same numbers. The header has the alpha, the palette and any profile but sRGB. */
    public static Image fromBufferedImage(BufferedImage picture) {
        return BufferedImages.toImage(picture);
    }

    /**
     * Returns a copy of one picture, with its alpha, palette and profile. Another white, or an inversion, is applied.
     *
     * @throws IllegalArgumentException for a volume, or a type that AWT lacks
     */
    public static BufferedImage toBufferedImage(Image image) {
        return BufferedImages.of(image);
    }

    /**
     * Returns a new image of grey, RGB, or RGBA with straight alpha, as the layout has it.
     *
     * @param stride the bytes from the start of one row to that of the next
     */
    public static Image fromBytes(MemorySegment bytes, Layout layout, long stride, Size size) {
        Header header = Header.of(new Format(Component.UINT8, layout.bytes()), size);
        var rows = new StridedBytes(bytes, layout, stride, size);
        Image image = Image.of(layout.bytes() == 4 ? header.withAlpha(Alpha.STRAIGHT) : header);
        rows.copyTo(image);
        return image;
    }

    /**
     * Replaces the pixels of an image of uint8. One of RGB ignores the bytes' alpha, and one of RGBA is opaque where
     * they have none.
     */
    public static void fromBytes(MemorySegment bytes, Layout layout, long stride, Image target) {
        new StridedBytes(bytes, layout, stride, target.size()).copyTo(target);
    }

    /** Returns the pixels of an image of uint8, with no gap between rows. */
    public static byte[] toBytes(Image image, Layout layout) {
        byte[] bytes = new byte[arrayLength(image, layout.bytes())];
        toBytes(image, layout, (long) image.width() * layout.bytes(), MemorySegment.ofArray(bytes));
        return bytes;
    }

    /**
     * Stores the pixels of an image of uint8, and leaves the gaps between rows as they are.
     *
     * @throws IllegalArgumentException if the layout would lose colour or alpha, or the pixels are indices
     */
    public static void toBytes(Image image, Layout layout, long stride, MemorySegment target) {
        new StridedBytes(target, layout, stride, image.size()).copyFrom(image);
    }

    /** Returns each channel as a plane (CHW). White is 1; values that have no white keep their numbers. */
    public static float[] toPlanar(Image image) {
        int channels = image.format().channels();
        return toPlanar(image, PlanarFloats.all(0, channels), PlanarFloats.all(1, channels));
    }

    /** Returns each channel as a plane of {@code (value - mean) / deviation}, with white as 1. */
    public static float[] toPlanar(Image image, float[] mean, float[] deviation) {
        float[] planes = new float[arrayLength(image, image.format().channels())];
        toPlanar(image, mean, deviation, MemorySegment.ofArray(planes));
        return planes;
    }

    /** Stores such planes in memory of exactly their size, such as one picture's slice of a batch. */
    public static void toPlanar(Image image, float[] mean, float[] deviation, MemorySegment target) {
        new PlanarFloats(image, mean, deviation, target).toPlanes();
    }

    /** Replaces an image's pixels with planes in which white is 1. Integers are rounded, and saturate. */
    public static void fromPlanar(MemorySegment planes, Image target) {
        int channels = target.format().channels();
        fromPlanar(planes, PlanarFloats.all(0, channels), PlanarFloats.all(1, channels), target);
    }

    /** Replaces an image's pixels with {@code float * deviation + mean}, which undoes {@code toPlanar}. */
    public static void fromPlanar(MemorySegment planes, float[] mean, float[] deviation, Image target) {
        new PlanarFloats(target, mean, deviation, planes).toImage();
    }

    private static int arrayLength(Image image, int perPixel) {
        if (image.size().count() > InputFile.MAX_LENGTH / perPixel) {
            throw new IllegalArgumentException(image + " is too large for an array: give a MemorySegment to fill");
        }
        return (int) image.size().count() * perPixel;
    }
}
