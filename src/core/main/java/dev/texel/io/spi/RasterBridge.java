package dev.texel.io.spi;

import java.awt.Point;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.ComponentSampleModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.stream.IntStream;

/**
 * A raster with no pixels of its own. A subclass overrides the one method through which an ImageIO codec passes rows,
 * so that they go straight to or from off-heap memory, and the picture is never on the heap.
 */
public abstract class RasterBridge extends WritableRaster {
    /** AWT counts pixels in an {@code int}. */
    public static final long MAX_PIXELS = Integer.MAX_VALUE - 2;

    protected RasterBridge(int dataType, int width, int height, int bands) {
        super(
                new ComponentSampleModel(
                        dataType, width, height, 0, 0, IntStream.range(0, bands).toArray()),
                new UnusableBuffer(dataType),
                new Point());
    }

    /** Returns a raster as an image whose colour space leads no codec to convert values. */
    public static BufferedImage plainImage(WritableRaster raster) {
        ColorSpace space = ColorSpace.getInstance(raster.getNumBands() < 3 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB);
        boolean alpha = raster.getNumBands() % 2 == 0;
        int transparency = alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE;
        var model = new ComponentColorModel(space, alpha, false, transparency, raster.getTransferType());
        return new BufferedImage(model, raster, false, null);
    }

    protected static byte[] bytesOf(Raster raster) {
        return ((DataBufferByte) raster.getDataBuffer()).getData();
    }

    /** Throws if a codec bypasses the overridden method, which would otherwise lose pixels in silence. */
    private static final class UnusableBuffer extends DataBuffer {
        UnusableBuffer(int dataType) {
            super(dataType, 1);
        }

        @Override
        public int getElem(int bank, int index) {
            throw new UnsupportedOperationException("this JDK's codec reads pixels in a way that Texel does not know");
        }

        @Override
        public void setElem(int bank, int index, int value) {
            throw new UnsupportedOperationException("this JDK's codec stores pixels in a way that Texel does not know");
        }
    }
}
