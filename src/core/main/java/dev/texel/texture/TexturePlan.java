package dev.texel.texture;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.memory.Memory;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.UnitState;
import dev.texel.texture.unit.View;
import java.util.List;

/**
 * What a user asked of a texture, and the hardware's views that serve it. {@link TextureRules} says what may be asked.
 */
record TexturePlan(
        Shape shape,
        Backing backing,
        List<Memory> levels,
        int width,
        int height,
        int depth,
        Sampler sampler,
        boolean isRebindable) {
    /** The hardware's largest texel. */
    static final int TEXEL_BYTES = 16;

    static TexturePlan of(Shape shape, Backing backing, List<Memory> levels, Sampler sampler) {
        Memory finest = levels.getFirst();
        if (finest.width() > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "a texture's index is an int, which cannot reach all %,d elements: read the buffer itself"
                            .formatted(finest.width()));
        }
        return new TexturePlan(
                shape, backing, levels, (int) finest.width(), finest.height(), finest.depth(), sampler, false);
    }

    TexturePlan rebindable(Sampler newSampler) {
        return new TexturePlan(shape, backing, levels, width, height, depth, newSampler, true);
    }

    Format format() {
        return levels.getFirst().format();
    }

    String size() {
        return width + (height > 1 || depth > 1 ? " x " + height : "") + (depth > 1 ? " x " + depth : "");
    }

    /** Tells whether the filter is one that the hardware lacks. */
    boolean needsSoftwareFilter() {
        return sampler.filter() == Filter.PRECISE || sampler.filter() == Filter.CUBIC;
    }

    /** Tells whether a pixel is too large to be a texel, and so is read with plain loads. */
    boolean isWide() {
        return format().pixelBytes() > TEXEL_BYTES;
    }

    /** Tells whether the sampler turns integers into floats. */
    boolean isScaled() {
        return format().component().isScaled() && sampler.readMode() != ReadMode.ELEMENT;
    }

    /** Returns the address modes of the axes that the shape has. */
    List<Address> addresses() {
        int axes = shape.isCube() ? 2 : shape.coordinates();
        return List.of(sampler.addressX(), sampler.addressY(), sampler.addressZ())
                .subList(0, axes);
    }

    /** Returns the view that does what the sampler says. */
    View sampledView(BorderTexel border) {
        boolean floats =
                isScaled() || format().component() == Component.FLOAT16 || format().component() == Component.FLOAT32;
        boolean mipmapped = backing == Backing.MIPMAPPED_ARRAY;
        UnitState state = new UnitState(
                isScaled(),
                sampler.readMode() == ReadMode.SRGB,
                shape.isCube() || sampler.coordinates() == Coordinates.NORMALIZED,
                sampler.filter() == Filter.LINEAR,
                address(0),
                address(1),
                address(2),
                floats ? border.colour() : border.bits(),
                mipmapped && sampler.mipFilter() == MipFilter.LINEAR,
                false,
                shape.isCube() && sampler.cubeEdges() == CubeEdges.SEAMLESS,
                mipmapped ? sampler.lodBias() : 0,
                mipmapped ? sampler.minLod() : 0,
                mipmapped ? sampler.maxLod() : 0);
        Component component = floats ? format().component() : integers();
        return new View(shape, backing, component, viewChannels(), levels, state, isRebindable);
    }

    /**
     * Returns a view of the finest level's bits as integers, by pixel coordinates, which no device rounds or flushes.
     * It neither wraps nor mirrors.
     */
    View exactView(Float4 borderBits) {
        List<Address> modes = List.of(unrepeated(0), unrepeated(1), unrepeated(2));
        UnitState state = new UnitState(
                false,
                false,
                false,
                false,
                modes.get(0),
                modes.get(1),
                modes.get(2),
                borderBits,
                false,
                false,
                false,
                0,
                0,
                0);
        Backing unmipped = backing == Backing.MIPMAPPED_ARRAY ? Backing.ARRAY : backing;
        return new View(shape, unmipped, integers(), viewChannels(), levels.subList(0, 1), state, isRebindable);
    }

    /**
     * Returns an axis's address mode. An axis that the shape lacks clamps: the hardware reads a 1D texture as a 2D one
     * at y = 0, so with a border there each result would be half border colour.
     */
    Address address(int axis) {
        List<Address> addresses = addresses();
        return axis < addresses.size() ? addresses.get(axis) : Address.CLAMP;
    }

    private Address unrepeated(int axis) {
        return address(axis) == Address.BORDER ? Address.BORDER : Address.CLAMP;
    }

    private Component integers() {
        return switch (format().component()) {
            case FLOAT16 -> Component.UINT16;
            case FLOAT32, FLOAT64, INT64 -> Component.UINT32;
            default -> format().component();
        };
    }

    private int viewChannels() {
        return format().pixelBytes() / integers().bytes();
    }
}
