package dev.texel.io;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Palette;
import dev.texel.io.spi.AwtPixels;
import dev.texel.io.spi.BytePalettes;
import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.PackedPixels;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.WritableRaster;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;

/** Copies between images and AWT's. */
final class BufferedImages {
    private BufferedImages() {}

    static Image toImage(BufferedImage picture) {
        BufferedImage source = inGreyOrRgb(picture);
        Image image = Image.of(AwtPixels.header(source));
        var upright = new ExifOrientation(1, source.getWidth(), source.getHeight());
        image.overwrite(memory -> AwtPixels.copy(source, new PackedPixels(image.format(), memory), upright));
        return image;
    }

    /** Other colours, such as CMYK, are converted to sRGB by their own model. */
    private static BufferedImage inGreyOrRgb(BufferedImage picture) {
        ColorModel model = picture.getColorModel();
        int space = model.getColorSpace().getType();
        if (space == ColorSpace.TYPE_GRAY || space == ColorSpace.TYPE_RGB) {
            return picture;
        }
        int width = picture.getWidth();
        var rgb = new BufferedImage(
                width,
                picture.getHeight(),
                model.hasAlpha() ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < picture.getHeight(); y++) {
            rgb.setRGB(0, y, width, 1, picture.getRGB(0, y, width, 1, null, 0, width), 0, width);
        }
        return rgb;
    }

    static BufferedImage of(Image image) {
        Header header = image.header();
        if (image.depth() > 1 || !AwtPixels.TYPES.contains(image.format().component())) {
            throw new IllegalArgumentException(
                    "a BufferedImage is one picture of uint8, uint16, int16, int32, float32 or float64, not " + image);
        }
        BufferedImage picture = blank(header);
        WritableRaster raster = picture.getRaster();
        int width = image.width();
        Object elements = raster.getDataElements(0, 0, width, 1, null);
        byte[] row = new byte[width * PackedPixels.packedBytes(image.format())];
        image.read(memory -> {
            var pixels = new PackedPixels(image.format(), memory);
            for (int y = 0; y < image.height(); y++) {
                pixels.get((long) y * width, width, row, ByteOrder.nativeOrder());
                AwtPixels.segmentOf(elements).copyFrom(MemorySegment.ofArray(row));
                raster.setDataElements(0, y, width, 1, elements);
            }
        });
        if (!header.isIndexed() && (HeaderPart.WHITE.isIn(header) || header.isInverted())) {
            show(header, raster);
        }
        return picture;
    }

    /** AWT knows only the type's white, and 0 as black. */
    private static void show(Header header, WritableRaster raster) {
        Component type = header.format().component();
        double full = type.opaque();
        double factor = full / header.white().orElse(full);
        double[] row = new double[raster.getWidth()];
        for (int band = 0; band < raster.getNumBands(); band++) {
            boolean inverted = header.isInverted() && (header.alpha() == Alpha.NONE || band < raster.getNumBands() - 1);
            for (int y = 0; y < raster.getHeight(); y++) {
                raster.getSamples(0, y, row.length, 1, band, row);
                for (int x = 0; x < row.length; x++) {
                    double value = type.isFloat() ? row[x] * factor : Math.min(full, Math.rint(row[x] * factor));
                    row[x] = inverted ? full - value : value;
                }
                raster.setSamples(0, y, row.length, 1, band, row);
            }
        }
    }

    /** The usual formats get the standard types, which every codec and toolkit takes. */
    private static BufferedImage blank(Header header) {
        int width = header.size().width();
        int height = header.size().height();
        ColorModel model = model(header);
        boolean colourBytes = header.format().component() == Component.UINT8
                && header.format().channels() >= 3;
        if (colourBytes && model.getColorSpace().isCS_sRGB()) {
            int withAlpha =
                    model.isAlphaPremultiplied() ? BufferedImage.TYPE_4BYTE_ABGR_PRE : BufferedImage.TYPE_4BYTE_ABGR;
            return new BufferedImage(width, height, model.hasAlpha() ? withAlpha : BufferedImage.TYPE_3BYTE_BGR);
        }
        return new BufferedImage(
                model, model.createCompatibleWritableRaster(width, height), model.isAlphaPremultiplied(), null);
    }

    private static ColorModel model(Header header) {
        Format format = header.format();
        int type = AwtPixels.TYPES.indexOf(format.component());
        if (!header.palettes().isEmpty()) {
            if (!format.equals(Format.GREY8) && !format.equals(Format.GREY16)) {
                throw new IllegalArgumentException(
                        "a BufferedImage has no palette for %s: apply it first".formatted(format));
            }
            Palette palette = header.palettes().getFirst();
            int[] argb = BytePalettes.argb(palette, format.component().scale());
            return new IndexColorModel(8 * format.pixelBytes(), argb.length, argb, 0, !palette.isOpaque(), -1, type);
        }
        boolean alpha = format.channels() % 2 == 0;
        return new ComponentColorModel(
                space(header),
                alpha,
                header.alpha() == Alpha.PREMULTIPLIED,
                alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                type);
    }

    private static ColorSpace space(Header header) {
        ColorSpace usual =
                ColorSpace.getInstance(header.format().channels() < 3 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB);
        try {
            return header.profile()
                    .<ColorSpace>map(icc -> new ICC_ColorSpace(ICC_Profile.getInstance(icc)))
                    .filter(own -> own.getType() == usual.getType())
                    .orElse(usual);
        } catch (IllegalArgumentException _) {
            return usual; // as viewers do, since files keep their profiles unchecked
        }
    }
}
