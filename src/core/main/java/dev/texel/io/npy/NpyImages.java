package dev.texel.io.npy;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** NumPy arrays as images: (w), (h, w), (d, h, w), and with a last axis of up to 4 channels (h, w, c), (d, h, w, c). */
final class NpyImages {
    private static final int MAX_CHANNELS = 4;

    private NpyImages() {}

    static Image read(InputFile input) throws IOException {
        NpyHeader header = NpyHeader.read(input);
        List<Integer> axes = new ArrayList<>(header.shape());
        int channels = axes.size() >= 3 && axes.getLast() <= MAX_CHANNELS ? axes.removeLast() : 1;
        Size size = switch (axes.size()) {
            case 1 -> Size.of(axes.get(0));
            case 2 -> Size.of(axes.get(1), axes.get(0));
            case 3 -> Size.of(axes.get(2), axes.get(1), axes.get(0));
            default ->
                throw header.wrongShape(input, "an image has 1 to 3 axes, and may have one more of 1 to 4 channels");
        };
        return input.decode(new Format(header.type(), channels), size, pixels -> fill(pixels, size, input, header));
    }

    /** Stores an array's elements in row-major order, whichever order the file has. */
    static void fill(PackedPixels pixels, Size size, InputFile input, NpyHeader header) throws IOException {
        if (header.fortran() && size.dimensions() > 1) {
            fillFromFortran(pixels, size, input, header);
        } else {
            pixels.readFrom(input, header.start(), header.order());
        }
    }

    /** In the file z runs fastest, then y, x and the channel. So each x has a slab, which is read in runs. */
    private static void fillFromFortran(PackedPixels pixels, Size size, InputFile input, NpyHeader header)
            throws IOException {
        int bytes = header.type().bytes();
        long slab = (long) size.height() * size.depth();
        int slabsAtOnce = Math.clamp((1L << 22) / (slab * bytes), 1, size.width());
        int run = (int) Math.min(slab, 1 << 22);
        byte[] block = new byte[slabsAtOnce * run * bytes];
        for (int channel = 0; channel < pixels.format().channels(); channel++) {
            for (int x = 0; x < size.width(); x += Math.min(slabsAtOnce, size.width() - x)) {
                int slabs = Math.min(slabsAtOnce, size.width() - x);
                for (long first = 0; first < slab; first += run) {
                    int count = (int) Math.min(run, slab - first);
                    long position = header.start() + (((long) channel * size.width() + x) * slab + first) * bytes;
                    input.readFully(position, ByteBuffer.wrap(block, 0, slabs * count * bytes));
                    PackedPixels.reorder(block, slabs * count * bytes, bytes, header.order());
                    for (int i = 0; i < count; i++) {
                        long row = (first + i) % size.depth() * size.height() + (first + i) / size.depth();
                        pixels.putChannel(block, i * bytes, count * bytes, channel, slabs, row * size.width() + x, 1);
                    }
                }
            }
        }
    }

    static void write(Image image, OutputFile output) throws IOException {
        NpyHeader.write(
                output,
                image.format().component(),
                shape(image.size(), image.format().channels()));
        PackedPixels.read(image, pixels -> pixels.writeTo(output, ByteOrder.LITTLE_ENDIAN));
    }

    /** Adds an axis of length 1 wherever the shape would otherwise read back as something different. */
    private static List<Integer> shape(Size size, int channels) {
        List<Integer> all = List.of(size.depth(), size.height(), size.width(), channels);
        if (channels > 1 || (size.dimensions() == 3 && size.width() <= MAX_CHANNELS)) {
            return all.subList(size.dimensions() == 3 ? 0 : 1, 4);
        }
        return all.subList(3 - size.dimensions(), 3);
    }
}
