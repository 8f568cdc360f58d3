package dev.texel.io.npy;

import dev.texel.data.Buffer;
import dev.texel.data.Component;
import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Matrix;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.spi.ArrayLayout;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.List;

/** NumPy arrays as matrices and vectors, whose values are floats for float32 and float16, else doubles. */
public final class NpyMatrices {
    private NpyMatrices() {}

    /** Tells whether a file's first bytes are those of a NumPy array. */
    public static boolean recognizes(InputFile input) throws IOException {
        return input.startsWith(NpyHeader.MAGIC);
    }

    /** Reads an array with two axes. */
    public static Matrix readMatrix(InputFile input) throws IOException {
        NpyHeader header = NpyHeader.read(input);
        List<Integer> shape = header.shape();
        if (shape.size() != 2) {
            throw header.wrongShape(input, "a matrix has two axes");
        }
        int rows = shape.get(0);
        int columns = shape.get(1);
        return new DenseMatrix(rows, columns, readValues(input, header, rows, columns));
    }

    /** Reads an array with at most one axis longer than 1, as a matrix of one row. */
    public static Matrix readVector(InputFile input) throws IOException {
        NpyHeader header = NpyHeader.read(input);
        if (header.shape().stream().filter(length -> length > 1).count() > 1) {
            throw header.wrongShape(input, "a vector has one row or one column");
        }
        int length = header.shape().stream().reduce(1, Math::max);
        return new DenseMatrix(1, length, readValues(input, header, 1, length));
    }

    /** Writes {@link Floats} or {@link Doubles} as an array with one axis. */
    public static void writeVector(Buffer vector, OutputFile output) throws IOException {
        Format format = vector instanceof Floats ? Format.FLOAT : Format.DOUBLE;
        NpyHeader.write(output, format.component(), List.of(vector.length()));
        PackedPixels.lend(vector::read, format, pixels -> pixels.writeTo(output, ByteOrder.LITTLE_ENDIAN));
    }

    private static Buffer readValues(InputFile input, NpyHeader header, int rows, int columns) throws IOException {
        Size size = Size.of(columns, rows);
        Format stored = new Format(header.type(), 1);
        boolean single = header.type().isFloat() && header.type() != Component.FLOAT64;
        Format format = single ? Format.FLOAT : Format.DOUBLE;
        Decoder elements =
                header.decoder(Header.of(stored, size), new ArrayLayout("YX", List.of(rows, columns)), input);
        PackedPixels.Action copy = pixels -> elements.read(0, Region.of(size), pixels);
        PackedPixels.Action convert = pixels -> {
            try (Image image = input.decode(stored, size, copy)) {
                widen(image, pixels);
            }
        };
        return input.decode(
                format,
                size.count(),
                single ? Floats::allocate : Doubles::allocate,
                stored.equals(format) ? copy : convert);
    }

    private static void widen(Image image, PackedPixels target) {
        boolean single = target.format().equals(Format.FLOAT);
        long index = 0;
        for (int y = 0; y < image.height(); y++) {
            for (int x = 0; x < image.width(); x++, index++) {
                double value = image.getDouble(x, y);
                if (single) {
                    target.memory().setAtIndex(ValueLayout.JAVA_FLOAT, index, (float) value);
                } else {
                    target.memory().setAtIndex(ValueLayout.JAVA_DOUBLE, index, value);
                }
            }
        }
    }
}
