package dev.texel.io.jpeg;

import dev.texel.io.spi.Cmyk;
import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.SampleRow;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;

/** Takes each row from the decoder to its upright place in an image. */
final class JpegRows extends RasterBridge {
    /** Rows that become columns are gathered by so many, since a single one would touch a cache line for each pixel. */
    private static final int STRIP = 32;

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
        this.strip = new byte[orientation.transposes() ? STRIP * width * pixelBytes : 0];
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
        boolean forwards = orientation.index(0, 1) > orientation.index(0, 0);
        int down = (forwards ? 1 : -1) * width * pixelBytes;
        int firstRow = forwards ? 0 : rows - 1;
        byte[] column = new byte[rows * pixelBytes];
        for (int x = 0; x < width; x++) {
            for (int to = 0, from = (firstRow * width + x) * pixelBytes;
                    to < column.length;
                    to += pixelBytes, from += down) {
                column[to] = strip[from];
                if (pixelBytes == 3) {
                    column[to + 1] = strip[from + 1];
                    column[to + 2] = strip[from + 2];
                }
            }
            pixels.put(column, rows, orientation.index(x, top + firstRow), 1);
        }
    }
}
