package dev.texel.ops;

import dev.texel.data.Bits4;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.kernel.Task;
import dev.texel.texture.Address;
import dev.texel.texture.ReadMode;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import java.util.EnumSet;
import java.util.Set;

/** The kernels of warps that read through the texture unit, and what each can serve. */
final class TextureReads {
    /** Up to here a float can name every 256th of a pixel, which is what the linear filter resolves. */
    static final int LONGEST_SIDE = 1 << 16;

    private static final int LONGEST_VOLUME_SIDE = 1 << 14;
    private static final int LONGEST_GATHERED_SIDE = 1 << 15;

    /** The texture unit would filter signed integers too, but it turns -128 into -127. */
    private static final Set<Component> FILTERED =
            EnumSet.of(Component.UINT8, Component.UINT16, Component.FLOAT16, Component.FLOAT32);

    private TextureReads() {}

    /** The hardware wraps only normalized coordinates, which a tile cannot give with the bits of the whole. */
    static boolean canFilter(Image source, Border border) {
        return FILTERED.contains(source.format().component())
                && border != Border.WRAP
                && (isPicture(source, LONGEST_SIDE) || isVolume(source));
    }

    static boolean canGatherCubic(Image source, Border border) {
        return source.format().equals(Format.FLOAT)
                && (border == Border.CONSTANT || border == Border.CLAMP)
                && isPicture(source, LONGEST_GATHERED_SIDE);
    }

    static boolean canGatherTransposed(Image source) {
        return source.format().channels() == 1
                && source.format().component().isScaled()
                && isPicture(source, LONGEST_GATHERED_SIDE);
    }

    /** Returns the hardware's linear filter, for a {@link Geometry#texelMapping}. */
    static Lookup linear(Window window, Tile tile) {
        Image image = tile.sampled(window.image());
        Sampler sampler = addressed(Sampler.linear(), window);
        Fold x = Fold.of(window.x(), tile);
        Fold y = Fold.of(window.y(), tile);
        if (window.rank() == Rank.PLANE) {
            Texture2D picture = Texture2D.of(image, sampler);
            return point -> picture.sample4(x.apply((float) point.x()), y.apply((float) point.y()));
        }
        Fold z = Fold.of(window.z(), tile);
        Texture3D volume = Texture3D.of(image, sampler);
        return point ->
                volume.sample4(x.apply((float) point.x()), y.apply((float) point.y()), z.apply((float) point.z()));
    }

    /** Returns the cubic filter of one float channel, with four gathers in place of sixteen loads. */
    static Lookup cubic(Window window, Tile tile) {
        Texture2D texture = Texture2D.of(tile.sampled(window.image()), addressed(Sampler.point(), window));
        int left = window.x().held().start();
        int top = window.y().held().start();
        return point -> {
            Curve.Taps across = Curve.CATMULL_ROM.around(point.x(), Precision.SINGLE);
            Curve.Taps down = Curve.CATMULL_ROM.around(point.y(), Precision.SINGLE);
            float x = (float) (across.first - left + 1);
            float y = (float) (down.first - top + 1);
            Double4 sum = Precision.emptySum();
            for (int j = 0; j < 4; j += 2) {
                Float4 first = texture.gather(x, y + j, 0);
                Float4 second = texture.gather(x + 2, y + j, 0);
                sum = addRow(sum, down.weights[j], across, first.w(), first.z(), second.w(), second.z());
                sum = addRow(sum, down.weights[j + 1], across, first.x(), first.y(), second.x(), second.y());
            }
            return sum;
        };
    }

    /** Each block of 2 × 2 pixels makes the same gather, so a thread that computes whole blocks makes it once. */
    static Task transpose(Image source, Tile tile, Image target) {
        Texture2D texture = Texture2D.of(tile.sampled(source), Sampler.point().withReadMode(ReadMode.ELEMENT));
        return Task.fill4(target, (x, y) -> {
            Int4 block = texture.gatherInt((float) (y | 1), (float) (x | 1), 0);
            int upper = byParity(y, block.w(), block.z());
            int lower = byParity(y, block.x(), block.y());
            return new Bits4(byParity(x, upper, lower), 0, 0, 0);
        });
    }

    private static int byParity(int index, int ifEven, int ifOdd) {
        return (index & 1) == 0 ? ifEven : ifOdd;
    }

    private static Double4 addRow(Double4 sum, double weight, Curve.Taps across, float... pixels) {
        Double4 row = Precision.emptySum();
        for (int i = 0; i < pixels.length; i++) {
            row = Precision.SINGLE.add(row, across.weights[i], Double4.all(pixels[i]));
        }
        return Precision.SINGLE.add(sum, weight, row);
    }

    private static Sampler addressed(Sampler sampler, Window window) {
        return window.x().border() == Border.CONSTANT
                ? sampler.withAddress(Address.BORDER).withBorder(window.fill().scaled())
                : sampler.withAddress(Address.CLAMP);
    }

    private static boolean isPicture(Image image, int longestSide) {
        return image.size().dimensions() == 2 && Math.max(image.width(), image.height()) <= longestSide;
    }

    private static boolean isVolume(Image image) {
        Size size = image.size();
        return size.dimensions() == 3
                && Math.max(size.width(), Math.max(size.height(), size.depth())) <= LONGEST_VOLUME_SIDE;
    }
}
