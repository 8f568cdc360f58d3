package dev.texel.ops;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.kernel.Task;
import dev.texel.ops.colour.LinearLight;
import dev.texel.texture.Mipmap;
import dev.texel.texture.ReadMode;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fills a {@link Mipmap}'s levels from its finest. Each texel is the mean of the area that it covers in the level
 * before, computed exactly or in double precision, and rounded once. So odd sizes neither shift the picture nor lose
 * its edge.
 *
 * {@snippet :
 * Mipmap mipmap = Mipmap.of(Image.of(Format.RGBA8, 640, 480));
 * Task generate = Mipmaps.generate(mipmap);
 * }
 */
public final class Mipmaps {
    private Mipmaps() {}

    /** Returns a task that averages the stored numbers. */
    public static Task generate(Mipmap mipmap) {
        return generate(mipmap, ReadMode.SCALED);
    }

    /** Returns a task that averages what a texture in this mode reads: for {@link ReadMode#SRGB}, linear light. */
    public static Task generate(Mipmap mipmap, ReadMode readMode) {
        List<Image> levels = mipmap.levels();
        if (readMode == ReadMode.SRGB && levels.getFirst().format().component() != Component.UINT8) {
            throw new IllegalArgumentException("ReadMode.SRGB decodes uint8, not %s: use ReadMode.SCALED"
                    .formatted(levels.getFirst().format()));
        }
        TransferFunction transfer = readMode == ReadMode.SRGB ? TransferFunction.SRGB : TransferFunction.LINEAR;
        return Task.sequence(
                "mipmap",
                IntStream.range(1, levels.size())
                        .mapToObj(level -> halve(levels.get(level - 1), levels.get(level), transfer))
                        .toList());
    }

    private static Task halve(Image fine, Image coarse, TransferFunction transfer) {
        if (transfer == TransferFunction.LINEAR && fine.format().component().bytes() <= 2) {
            Image numbers = fine.withHeader(Header.of(fine.format(), fine.size()));
            return Warp.resize(numbers, coarse.size()).into(coarse);
        }
        Coverage alongX = Coverage.of(fine.width(), coarse.width());
        Coverage alongY = Coverage.of(fine.height(), coarse.height());
        Coverage alongZ = Coverage.of(fine.depth(), coarse.depth());
        return Task.fill4(coarse, (x, y, z) -> {
            Double4 mean = Double4.all(-0.0);
            for (int k = 0; k < alongZ.taps(); k++) {
                for (int j = 0; j < alongY.taps(); j++) {
                    for (int i = 0; i < alongX.taps(); i++) {
                        Double4 texel = fine.getDouble4(alongX.index(x, i), alongY.index(y, j), alongZ.index(z, k));
                        double weight = alongX.weight(x, i) * alongY.weight(y, j) * alongZ.weight(z, k);
                        mean = mean.plus(
                                transfer.decode(texel, fine.format().channels()).times(weight));
                    }
                }
            }
            return transfer.encode(mean, fine.format().channels());
        });
    }

    /**
     * The finer texels that a coarser one covers along one axis: one, two, or parts of three if their number is odd.
     */
    private record Coverage(int taps, int coarseSize, double perFine) {
        static Coverage of(int fineSize, int coarseSize) {
            return new Coverage(fineSize == coarseSize ? 1 : 2 + fineSize % 2, coarseSize, 1.0 / fineSize);
        }

        int index(int coarse, int tap) {
            return taps == 1 ? coarse : 2 * coarse + tap;
        }

        double weight(int coarse, int tap) {
            if (taps < 3) {
                return taps == 1 ? 1 : 0.5;
            }
            int outer = tap == 0 ? coarseSize - coarse : coarse + 1;
            return (tap == 1 ? coarseSize : outer) * perFine;
        }
    }

    /**
     * Converts between stored numbers and what is averaged. Alpha, the last of two or four channels, is always linear.
     */
    private enum TransferFunction {
        LINEAR,
        SRGB;

        Double4 decode(Double4 stored, int channels) {
            return this == LINEAR
                    ? stored
                    : new Double4(
                            light(stored.x()),
                            channels > 2 ? light(stored.y()) : stored.y(),
                            light(stored.z()),
                            stored.w());
        }

        Double4 encode(Double4 mean, int channels) {
            return this == LINEAR
                    ? mean
                    : new Double4(code(mean.x()), channels > 2 ? code(mean.y()) : mean.y(), code(mean.z()), mean.w());
        }

        private static double light(double code) {
            return LinearLight.light(code / 255);
        }

        private static double code(double light) {
            return 255 * LinearLight.code(light);
        }
    }
}
