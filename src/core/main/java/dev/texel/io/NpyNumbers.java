package dev.texel.io;

import dev.texel.data.Buffer;
import dev.texel.data.Component;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.io.IOException;
import java.lang.foreign.ValueLayout;

/** NumPy arrays as the buffers of matrices and vectors: floats for float32 and float16, else doubles. */
final class NpyNumbers {
    private NpyNumbers() {}

    static Buffer read(Input input, NpyHeader header, int rows, int columns) throws IOException {
        Size size = Size.of(columns, rows);
        Format stored = new Format(header.type(), 1);
        boolean single = header.type().isFloat() && header.type() != Component.FLOAT64;
        Format format = single ? Format.FLOAT : Format.DOUBLE;
        Pixels.Use copy = pixels -> NpyImages.fill(pixels, size, input, header);
        Pixels.Use convert = pixels -> {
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

    private static void widen(Image image, Pixels target) {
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
