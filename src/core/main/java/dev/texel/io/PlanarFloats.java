package dev.texel.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.data.Image;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Copies between an image and a plane of floats for each of its channels, as neural networks have them. */
final class PlanarFloats {
    private final Image image;
    private final MemorySegment planes;
    private final int channels;
    private final long count;

    // For each channel, the line from a stored number to its float.
    private final double[] scale = new double[4];
    private final double[] offset = new double[4];

    PlanarFloats(Image image, float[] mean, float[] deviation, MemorySegment planes) {
        this.image = image;
        this.planes = planes;
        channels = image.format().channels();
        count = image.size().count();
        Header header = image.header();
        if (mean.length != channels || deviation.length != channels) {
            throw new IllegalArgumentException(
                    "%s needs a mean and a deviation for each of its %d channels, but has %d and %d"
                            .formatted(image, channels, mean.length, deviation.length));
        }
        if (planes.byteSize() != count * channels * Float.BYTES) {
            throw new IllegalArgumentException("the planes of %s take %d bytes, but there are %d"
                    .formatted(image, count * channels * Float.BYTES, planes.byteSize()));
        }
        for (int c = 0; c < channels; c++) {
            if (!(deviation[c] > 0)) {
                throw new IllegalArgumentException("a deviation must be above 0, not " + deviation[c]);
            }
            double white = header.isIndexed() ? 1 : header.white().orElse(1);
            scale[c] = header.calibration().scale() / white / deviation[c];
            offset[c] = (header.calibration().offset() - mean[c]) / deviation[c];
        }
    }

    static float[] all(float value, int channels) {
        float[] values = new float[channels];
        Arrays.fill(values, value);
        return values;
    }

    void toPlanes() {
        if (image.format().component() == Component.UINT8) { // the usual case, without a pixel's checks
            int step = image.format().pixelBytes();
            image.read(memory -> {
                for (int c = 0; c < channels; c++) {
                    for (long i = 0; i < count; i++) {
                        store(c, i, memory.get(JAVA_BYTE, i * step + c) & 0xff);
                    }
                }
            });
            return;
        }
        forEachPixel((x, y, z, i) -> {
            Double4 pixel = image.getDouble4(x, y, z);
            for (int c = 0; c < channels; c++) {
                store(c, i, pixel.get(c));
            }
        });
    }

    void toImage() {
        if (image.format().component() == Component.UINT8) {
            int step = image.format().pixelBytes();
            image.overwrite(memory -> {
                for (int c = 0; c < step; c++) {
                    for (long i = 0; i < count; i++) {
                        memory.set(JAVA_BYTE, i * step + c, (byte) Math.clamp((long) Math.rint(load(c, i)), 0, 0xff));
                    }
                }
            });
            return;
        }
        forEachPixel((x, y, z, i) -> image.set(x, y, z, new Double4(load(0, i), load(1, i), load(2, i), load(3, i))));
    }

    private void store(int channel, long pixel, double stored) {
        planes.setAtIndex(
                JAVA_FLOAT_UNALIGNED, channel * count + pixel, (float) (stored * scale[channel] + offset[channel]));
    }

    private double load(int channel, long pixel) {
        return channel < channels
                ? (planes.getAtIndex(JAVA_FLOAT_UNALIGNED, channel * count + pixel) - offset[channel]) / scale[channel]
                : 0;
    }

    private interface Visitor {
        void visit(int x, int y, int z, long number);
    }

    private void forEachPixel(Visitor visitor) {
        long number = 0;
        for (int z = 0; z < image.depth(); z++) {
            for (int y = 0; y < image.height(); y++) {
                for (int x = 0; x < image.width(); x++) {
                    visitor.visit(x, y, z, number++);
                }
            }
        }
    }
}
