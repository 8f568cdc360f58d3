package dev.texel.io.spi;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Size;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** Takes the numbers from a {@link BufferedImage} as they are stored, where its own getters would convert them to sRGB. */
public final class AwtPixels {
    /** The components, by {@link DataBuffer}'s codes. */
    public static final List<Component> TYPES = List.of(
            Component.UINT8, Component.UINT16, Component.INT16, Component.INT32, Component.FLOAT32, Component.FLOAT64);

    private AwtPixels() {}

    /** Returns the header of a picture in grey, RGB or indices. */
    public static Header header(BufferedImage image) {
        ColorModel model = image.getColorModel();
        Size size = Size.of(image.getWidth(), image.getHeight());
        if (model instanceof IndexColorModel indexed) {
            int[] argb = new int[indexed.getMapSize()];
            indexed.getRGBs(argb);
            Format format = model.getPixelSize() > 8 ? Format.GREY16 : Format.GREY8;
            return Header.of(format, size).withPalettes(List.of(BytePalettes.of(argb)));
        }
        int bits = Arrays.stream(model.getComponentSize()).max().orElseThrow();
        Component type =
                isWhole(model) ? TYPES.get(model.getTransferType()) : bits > 8 ? Component.UINT16 : Component.UINT8;
        Alpha alpha =
                !model.hasAlpha() ? Alpha.NONE : model.isAlphaPremultiplied() ? Alpha.PREMULTIPLIED : Alpha.STRAIGHT;
        Header header =
                Header.of(new Format(type, model.getNumComponents()), size).withAlpha(alpha);
        // Java's own grey is linear in name, but every codec fills it with a file's numbers.
        return model.getColorSpace() instanceof ICC_ColorSpace space
                        && !space.isCS_sRGB()
                        && !space.equals(ColorSpace.getInstance(ColorSpace.CS_GRAY))
                ? header.withProfile(space.getProfile().getData())
                : header;
    }

    /** Tells whether each sample fills an element of its own. */
    private static boolean isWhole(ColorModel model) {
        return model instanceof ComponentColorModel
                && Arrays.stream(model.getComponentSize())
                        .allMatch(bits -> bits == DataBuffer.getDataTypeSize(model.getTransferType()));
    }

    /** Stores every pixel, in the {@linkplain #header header's} format. Narrower colours are stretched to it. */
    public static void copy(BufferedImage image, PackedPixels target, ExifOrientation orientation) {
        ColorModel model = image.getColorModel();
        Raster raster = image.getRaster();
        int width = image.getWidth();
        byte[] row = new byte[Math.multiplyExact(width, target.packedBytes())];
        SampleRow samples = new SampleRow(row, target.format().component().bytes());
        int white = target.format().component().scale();
        boolean whole = isWhole(model);
        Object elements = null;
        int[] band = new int[width];
        for (int y = 0; y < image.getHeight(); y++) {
            if (whole) {
                elements = raster.getDataElements(0, y, width, 1, elements);
                MemorySegment.ofArray(row).copyFrom(segmentOf(elements));
            }
            for (int b = 0, bands = raster.getNumBands(); b < bands && !whole; b++) {
                long max = model instanceof IndexColorModel ? white : (1L << model.getComponentSize(b)) - 1;
                raster.getSamples(0, y, width, 1, b, band);
                for (int x = 0; x < width; x++) {
                    samples.set(x * bands + b, max == white ? band[x] : SampleRow.stretch(band[x], max, white));
                }
            }
            target.put(row, width, orientation.index(0, y), orientation.step());
        }
    }

    /** Returns the memory of a raster's data elements. */
    public static MemorySegment segmentOf(Object elements) {
        return switch (elements) {
            case byte[] bytes -> MemorySegment.ofArray(bytes);
            case short[] shorts -> MemorySegment.ofArray(shorts);
            case int[] ints -> MemorySegment.ofArray(ints);
            case float[] floats -> MemorySegment.ofArray(floats);
            default -> MemorySegment.ofArray((double[]) elements);
        };
    }
}
