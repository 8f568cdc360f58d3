package dev.texel.cli;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import dev.texel.data.Image;
import java.util.function.DoublePredicate;
import java.util.stream.LongStream;

/** Loops over an image's stored numbers on the host's cores, for the small steps around an operation. */
final class HostPixels {
    private HostPixels() {}

    interface Change {
        double channel(Double4 pixel, int channel);
    }

    static void replace(Image image, Change change) {
        rows(image).forEach(row -> {
            int y = (int) (row % image.height());
            int z = (int) (row / image.height());
            for (int x = 0; x < image.width(); x++) {
                Double4 old = image.getDouble4(x, y, z);
                image.set(
                        x,
                        y,
                        z,
                        new Double4(
                                change.channel(old, 0),
                                change.channel(old, 1),
                                change.channel(old, 2),
                                change.channel(old, 3)));
            }
        });
    }

    /** Tells whether any number of any pixel, its opacity aside, passes a test. */
    static boolean anyValue(Image image, Alpha alpha, DoublePredicate test) {
        return any(image, 0, image.format().channels() - (alpha == Alpha.NONE ? 0 : 1), test);
    }

    static boolean anyOpacity(Image image, Alpha alpha, DoublePredicate test) {
        int channels = image.format().channels();
        return alpha != Alpha.NONE && any(image, channels - 1, channels, test);
    }

    private static boolean any(Image image, int firstChannel, int endChannel, DoublePredicate test) {
        return rows(image).anyMatch(row -> {
            for (int x = 0; x < image.width(); x++) {
                Double4 pixel = image.getDouble4(x, (int) (row % image.height()), (int) (row / image.height()));
                for (int channel = firstChannel; channel < endChannel; channel++) {
                    if (test.test(pixel.get(channel))) {
                        return true;
                    }
                }
            }
            return false;
        });
    }

    private static LongStream rows(Image image) {
        return LongStream.range(0, (long) image.height() * image.depth()).parallel();
    }
}
