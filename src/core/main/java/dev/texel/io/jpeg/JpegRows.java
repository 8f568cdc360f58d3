package dev.texel.io.jpeg;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.texel.io.spi.Cmyk;
import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.SampleRow;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Takes each row from the decoder to its upright place in an image. */
final class JpegRows extends RasterBridge {
    /** Rows that become columns are gathered by so many, since a single one would touch a cache line for each pixel. */
    private static final int STRIP = 32;

    private static final ValueLayout.OfInt WORD = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle FOUR_BYTES =
            MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private final PackedPixels pixels;
    private final ExifOrientation orientation;
    private final boolean adobe;
    private final int pixelBytes;
    private final byte[] strip;

    JpegRows(PackedPixels pixels, ExifOrientation orientation, int bands, boolean adobe) {
        super(DataBuffer.TYPE_BYTE, orientation.width(), orientation.height(), bands);
        this.pixels = pixels;
        this.orientation = orientation;
        this.adobe = adobe;
        this.pixelBytes = pixels.packedBytes();
        this.strip = new byte
                [orientation.transposes()
                        ? STRIP * width * pixelBytes + 1
                        : 0]; // the last pixel is loaded as four bytes too
    }

    @Override
    public void setRect(int x, int y, Raster line) {
        byte[] row = bytesOf(line);
        if (numBands == 4) {
            // Adobe stores inks inverted, and the JDK undoes that whoever wrote the file.
            for (int i = 0; i < row.length && !adobe; i++) {
                row[i] = (byte) ~row[i];
            }
            Cmyk.toRgb(new SampleRow(row, 1), width, 4, 0xff);
        }
        if (!orientation.transposes()) {
            pixels.put(row, width, orientation.index(0, y), orientation.step());
            return;
        }
        System.arraycopy(row, 0, strip, y % STRIP * width * pixelBytes, width * pixelBytes);
        if (y % STRIP == STRIP - 1 || y == height - 1) {
            storeColumns(y - y % STRIP, y % STRIP + 1);
        }
    }

    private void storeColumns(int top, int rows) {
        MemorySegment memory = pixels.memory();
        int rowBytes = width * pixelBytes;
        long down = orientation.index(0, 1) - orientation.index(0, 0);
        for (int x = 0; x < width; x++) {
            long to = orientation.index(x, top);
            for (int y = 0, from = x * pixelBytes; y < rows; y++, from += rowBytes, to += down) {
                if (pixelBytes == 1) {
                    memory.set(JAVA_BYTE, to, strip[from]);
                } else {
                    memory.set(WORD, 4 * to, (int) FOUR_BYTES.get(strip, from) & 0xffffff);
                }
            }
        }
    }
}
