package dev.texel.io.pnm;

import dev.texel.data.Header;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.SampleRow;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;

/** Writes binary PGM for one channel, and binary PPM for three. */
final class PnmWriter {
    private PnmWriter() {}

    /** Returns the header's white if a file can have that as its maximum, and else the type's. */
    static int maximum(Header header) {
        int largest = header.format().component().scale();
        double white = header.white().orElse(largest);
        return white == Math.rint(white) && white <= largest ? (int) white : largest;
    }

    static void write(Header header, PackedPixels pixels, OutputFile output) throws IOException {
        output.print(header.format().channels() == 1 ? "P5\n" : "P6\n");
        for (String line :
                header.metadata(PnmComments.class).map(PnmComments::lines).orElse(List.of())) {
            output.print(line + "\n");
        }
        int max = maximum(header);
        output.print(header.size().width() + " " + header.size().height() + "\n" + max + "\n");
        if (max == header.format().component().scale()) {
            pixels.writeTo(output, ByteOrder.BIG_ENDIAN);
        } else {
            writeUpTo(max, pixels, output);
        }
    }

    /** No sample may be over the maximum, which also decides whether each has one byte or two. */
    private static void writeUpTo(int max, PackedPixels pixels, OutputFile output) throws IOException {
        byte[] run = new byte[PackedPixels.RUN * pixels.packedBytes()];
        int size = max > 0xff ? 2 : 1;
        var stored = new SampleRow(run, pixels.format().component().bytes());
        var written = new SampleRow(run, size, ByteOrder.BIG_ENDIAN);
        boolean clipped = false;
        for (long first = 0; first < pixels.count(); first += PackedPixels.RUN) {
            int count = (int) Math.min(PackedPixels.RUN, pixels.count() - first);
            int samples = count * pixels.format().channels();
            pixels.get(first, count, run, ByteOrder.nativeOrder());
            for (int i = 0; i < samples; i++) {
                clipped |= stored.get(i) > max;
                written.set(i, Math.min(stored.get(i), max));
            }
            output.write(run, 0, samples * size);
        }
        if (clipped) {
            output.leaveOut("the values above white, which become " + max);
        }
    }
}
