package dev.texel.ops.filter;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.ops.Border;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import dev.texel.texture.filter.Stencil;
import java.util.EnumSet;
import java.util.Set;

/** The filters that read through the texture unit, and which sources each can serve. */
public final class TextureFilters {
    /** Up to this coordinate a float is exact to 1/256 of a pixel, which is the step of the linear filter. */
    public static final int LONGEST_SIDE = 1 << 16;

    private static final int LONGEST_VOLUME_SIDE = 1 << 14;
    private static final int LONGEST_GATHERED_SIDE = 1 << 15;

    /** The texture unit would filter signed integers too, but it turns -128 into -127. */
    private static final Set<Component> FILTERED =
            EnumSet.of(Component.UINT8, Component.UINT16, Component.FLOAT16, Component.FLOAT32);

    private TextureFilters() {}

    /**
     * Tells whether {@link #linear} serves. The hardware wraps only normalized coordinates, which would round
     * differently in a chunk than in the whole source.
     */
    public static boolean canFilter(Header source, Border border) {
        return FILTERED.contains(source.format().component())
                && border != Border.WRAP
                && (isPicture(source, LONGEST_SIDE) || isVolume(source));
    }

    public static boolean canGatherCubic(Header source, Border border) {
        return source.format().equals(Format.FLOAT)
                && (border == Border.CONSTANT || border == Border.CLAMP)
                && canGather(source);
    }

    /** Tells whether a source is a picture that is small enough for gathers. */
    public static boolean canGather(Header source) {
        return isPicture(source, LONGEST_GATHERED_SIDE);
    }

    /** Returns the hardware's linear filter, for points that are floats and have pixel centres on halves. */
    public static Resampler linear(BorderedImage input, Chunk chunk) {
        Image image = chunk.sampled(input.image());
        Sampler sampler = addressed(Sampler.linear(), input);
        TextureCoordinate x = TextureCoordinate.of(input.x(), chunk);
        TextureCoordinate y = TextureCoordinate.of(input.y(), chunk);
        if (input.dimensionality() == Dimensionality.PLANE) {
            Texture2D picture = Texture2D.of(image, sampler);
            return point -> picture.sample4(x.apply((float) point.x()), y.apply((float) point.y()));
        }
        TextureCoordinate z = TextureCoordinate.of(input.z(), chunk);
        Texture3D volume = Texture3D.of(image, sampler);
        return point ->
                volume.sample4(x.apply((float) point.x()), y.apply((float) point.y()), z.apply((float) point.z()));
    }

    /** Returns the cubic filter of one float channel, with four gathers in place of sixteen loads. */
    public static Place.Filter cubic(BorderedImage input, Chunk chunk) {
        Texture2D texture = Texture2D.of(chunk.sampled(input.image()), addressed(Sampler.point(), input));
        int left = input.x().held().start();
        int top = input.y().held().start();
        return place -> {
            Stencil<Float4> across = Stencils.SINGLE.at(place.x(0));
            Stencil<Float4> down = Stencils.SINGLE.at(place.y(0));
            float x = (float) (across.cell() - left);
            float y = (float) (down.cell() - top);
            return down.widened(FilterFunction.CATMULL_ROM.blend(down, row -> {
                // Two rows share each pair of gathers, which the compiler makes once.
                Float4 first = texture.gather(x, y + (row & 2), 0);
                Float4 second = texture.gather(x + 2, y + (row & 2), 0);
                return row % 2 == 0
                        ? across.cubic(
                                Float4.all(first.w()),
                                Float4.all(first.z()),
                                Float4.all(second.w()),
                                Float4.all(second.z()))
                        : across.cubic(
                                Float4.all(first.x()),
                                Float4.all(first.y()),
                                Float4.all(second.x()),
                                Float4.all(second.y()));
            }));
        };
    }

    private static Sampler addressed(Sampler sampler, BorderedImage input) {
        return input.x().border() == Border.CONSTANT
                ? sampler.withAddress(Address.BORDER).withBorder(input.fill().scaled())
                : sampler.withAddress(Address.CLAMP);
    }

    private static boolean isPicture(Header image, int longestSide) {
        return image.size().dimensions() == 2
                && Math.max(image.size().width(), image.size().height()) <= longestSide;
    }

    private static boolean isVolume(Header image) {
        Size size = image.size();
        return size.dimensions() == 3
                && Math.max(size.width(), Math.max(size.height(), size.depth())) <= LONGEST_VOLUME_SIDE;
    }
}
