package dev.texel.io.pnm;

import dev.texel.data.Image;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import java.io.IOException;
import java.nio.ByteOrder;

/** Writes binary PGM for one channel, and binary PPM for three. */
final class PnmWriter {
    private PnmWriter() {}

    static void write(Image image, OutputFile output) throws IOException {
        output.print((image.format().channels() == 1 ? "P5\n" : "P6\n") + image.width() + " " + image.height() + "\n"
                + image.format().component().scale() + "\n");
        PackedPixels.read(image, pixels -> pixels.writeTo(output, ByteOrder.BIG_ENDIAN));
    }
}
