package dev.texel.texture.unit;

import static dev.texel.texture.unit.Tap.QUAD;
import static dev.texel.texture.unit.Weights.WHOLE;

import dev.texel.data.Int4;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Specialized;
import dev.texel.texture.Address;
import dev.texel.texture.unit.AxisAddressing.Extent;
import java.util.stream.IntStream;

/**
 * What a Hopper texture unit returns for one {@link View}, bit for bit. This class finds the taps, and {@link
 * TexelFormat} combines them. Everything but the constructor is compiled into kernels; see docs/texture-unit.md.
 */
final class Model {
    final AxisAddressing axisX;
    final AxisAddressing axisY;

    private final Shape shape;
    private final TexelFormat format;
    private final Int4 border;
    private final MipLevel[] levels;
    private final LevelOfDetail detail;
    private final int lastLayer;
    private final AxisAddressing axisZ;
    private final SamplerFlag linear;
    private final SamplerFlag mipLinear;
    private final SamplerFlag seamless;

    /**
     * Whether y takes part. The hardware reads a 1D texture as a 2D one at y = 0, which matters only if y has a border.
     */
    @Specialized
    private final boolean hasY;

    Model(View view) {
        UnitState state = view.state();
        boolean rebindable = view.isRebindable();
        shape = view.shape();
        format = new TexelFormat(view.component(), view.channels(), state);
        border = format.border(state.border());
        levels = IntStream.range(0, view.levelCount())
                .mapToObj(level -> MipLevel.of(view.level(level), view.shape(), view.backing()))
                .toArray(MipLevel[]::new);
        boolean mipmapped = view.backing() == Backing.MIPMAPPED_ARRAY;
        linear = new SamplerFlag(state.linear(), rebindable);
        mipLinear = new SamplerFlag(mipmapped && state.mipLinear(), rebindable);
        seamless = new SamplerFlag(shape.isCube() && state.seamless(), shape.isCube() && rebindable);
        detail = new LevelOfDetail(state, levels.length, mipLinear);
        lastLayer = layers(shape, view.level(0)) - 1;
        axisX = axis(view, state.addressX());
        axisY = axis(view, state.addressY());
        axisZ = axis(view, state.addressZ());
        hasY = shape.coordinates() > 1
                || (shape == Shape.PLAIN_1D && (rebindable || state.addressY() == Address.BORDER));
    }

    private static int layers(Shape shape, Memory memory) {
        return switch (shape) {
            case LAYERED_1D -> memory.height();
            case LAYERED_2D -> memory.depth();
            case LAYERED_CUBE -> memory.depth() / Cubemap.FACES;
            default -> 1;
        };
    }

    /**
     * Returns the addressing that the hardware really uses. It clamps a seamless cubemap, and clamps instead of
     * wrapping or mirroring with pixel coordinates. Cubemaps and mipmaps are always normalized.
     */
    private static AxisAddressing axis(View view, Address asked) {
        UnitState state = view.state();
        boolean cube = view.shape().isCube();
        boolean clamps = cube ? state.seamless() : !state.normalizedCoordinates() && asked != Address.BORDER;
        boolean normalized = cube || state.normalizedCoordinates() || view.levelCount() > 1;
        return new AxisAddressing(clamps ? Address.CLAMP : asked, normalized, state.linear(), view.isRebindable());
    }

    MipLevel finest() {
        return levels[0];
    }

    /** Tells whether a sample blends several texels. */
    boolean filters() {
        return format.isFilterable() && (linear.isOn() || mipLinear.isOn());
    }

    Int4 sample(float x, float y, float z, int layer, float lod) {
        FixedCoordinates at = fixCoordinates(x, y, z, layer);
        int selected = levels.length > 1 ? detail.select(lod) : 0;
        MipLevel level = levels[selected >> 8];
        level.memory().noteSampled();
        if (!filters()) {
            return format.unfiltered(nearest(level, at));
        }
        int quads = shape == Shape.PLAIN_3D ? 2 : 1;
        boolean twoLevels = levels.length > 1 && mipLinear.mayBeOn();
        Tap[] taps = new Tap[(twoLevels ? 2 : 1) * quads * QUAD];
        if (twoLevels) {
            MipLevel next = levels[(selected + 255) >> 8];
            next.memory().noteSampled();
            readLevel(taps, 0, level, at, WHOLE - (selected & 255));
            readLevel(taps, quads * QUAD, next, at, selected & 255);
        } else {
            readLevel(taps, 0, level, at, WHOLE);
        }
        return format.filtered(taps);
    }

    Int4 gather(float x, float y, int channel) {
        MipLevel level = levels[0];
        level.memory().noteSampled();
        int x0 = axisX.between(axisX.fix(x), level.x()) >> 8;
        int y0 = axisY.between(axisY.fix(y), level.y()) >> 8;
        return new Int4(
                format.gathered(texel(level, x0, y0 + 1, 0), channel),
                format.gathered(texel(level, x0 + 1, y0 + 1, 0), channel),
                format.gathered(texel(level, x0 + 1, y0, 0), channel),
                format.gathered(texel(level, x0, y0, 0), channel));
    }

    Int4 fetch(int index) {
        MipLevel level = levels[0];
        level.memory().noteSampled();
        boolean inside = index >= 0 && index <= level.x().last();
        return inside ? format.unfiltered(format.load(level.memory(), index, 0, 0)) : new Int4(0, 0, 0, 0);
    }

    private FixedCoordinates fixCoordinates(float x, float y, float z, int askedLayer) {
        int unsigned = askedLayer < 0 ? lastLayer : Math.min(askedLayer, lastLayer);
        int layer = shape.isLayered() ? unsigned : 0;
        if (shape.isCube()) {
            return Cubemap.project(x, y, z, layer * Cubemap.FACES);
        }
        int axes = shape.coordinates();
        return new FixedCoordinates(axisX.fix(x), axes > 1 ? axisY.fix(y) : 0, axes > 2 ? axisZ.fix(z) : 0, layer, 0);
    }

    private Int4 nearest(MipLevel level, FixedCoordinates at) {
        return texel(
                level,
                axisX.nearest(at.x(), level.x()) >> 8,
                shape.coordinates() > 1 ? axisY.nearest(at.y(), level.y()) >> 8 : 0,
                shape == Shape.PLAIN_3D ? axisZ.nearest(at.z(), level.z()) >> 8 : at.layer() + at.face());
    }

    /** Reads one level's taps, whose weights add up to its share. */
    private void readLevel(Tap[] taps, int first, MipLevel level, FixedCoordinates at, int share) {
        int x = position(axisX, at.x(), level.x());
        int y = hasY ? position(axisY, at.y(), level.y()) : 0;
        if (shape == Shape.PLAIN_3D) {
            int z = position(axisZ, at.z(), level.z());
            int near = Weights.part(share, WHOLE - (z & 255));
            readQuad(taps, first, level, at, new Corner(x, y, z >> 8), near);
            readQuad(taps, first + QUAD, level, at, new Corner(x, y, (z >> 8) + 1), share - near);
        } else {
            readQuad(taps, first, level, at, new Corner(x, y, at.layer() + at.face()), share);
        }
    }

    private int position(AxisAddressing axis, int fixed, Extent extent) {
        if (!linear.isOn()) {
            return axis.nearest(fixed, extent);
        }
        return seamless.isOn() ? axis.between(fixed, extent) : axis.linear(fixed, extent);
    }

    private void readQuad(Tap[] taps, int first, MipLevel level, FixedCoordinates at, Corner corner, int share) {
        int a = corner.x() & 255;
        int b = corner.y() & 255;
        int x0 = corner.x() >> 8;
        int y0 = corner.y() >> 8;
        Weights weights = taps.length == QUAD ? Weights.ofWhole(a, b) : Weights.of(share, a, b);
        boolean crossesEdges = seamless.isOn() && linear.isOn();
        for (int which = 0; which < QUAD; which++) {
            int dx = which & 1;
            int dy = which >> 1;
            Int4 texel = crossesEdges
                    ? adjoining(level, at, x0 + dx, y0 + dy)
                    : texel(level, x0 + dx, y0 + dy, corner.slice());
            Tap tap = new Tap(texel, weights.get(which), share, dx == 0 ? WHOLE : a, dy == 0 ? WHOLE : b);
            taps[first + which] = crossesEdges
                    ? Cubemap.withoutCorner(
                            tap, which, weights, x0, y0, level.x().last())
                    : tap;
        }
    }

    private Int4 adjoining(MipLevel level, FixedCoordinates at, int x, int y) {
        Cubemap.FaceTexel cell = Cubemap.adjoining(at.face(), x, y, level.x().last());
        return format.load(level.memory(), cell.x(), cell.y(), at.layer() + cell.face());
    }

    /** Addresses and reads a texel. A border texel is read at the edge and then replaced, which needs no branch. */
    private Int4 texel(MipLevel level, int x, int y, int slice) {
        boolean volume = shape == Shape.PLAIN_3D;
        int row = shape.coordinates() > 1 ? axisY.address(y, level.y()) : 0;
        int column = axisX.address(x, level.x());
        Int4 stored = shape == Shape.LAYERED_1D
                ? format.load(level.memory(), column, slice, 0)
                : format.load(level.memory(), column, row, volume ? axisZ.address(slice, level.z()) : slice);
        int inBorder = axisX.inBorder(x, level.x())
                | (hasY ? axisY.inBorder(y, level.y()) : 0)
                | (volume ? axisZ.inBorder(slice, level.z()) : 0);
        return new Int4(
                inBorder != 0 ? border.x() : stored.x(),
                inBorder != 0 ? border.y() : stored.y(),
                inBorder != 0 ? border.z() : stored.z(),
                inBorder != 0 ? border.w() : stored.w());
    }

    /** A quad's first tap: the positions of x and y, and the index of its slice, layer or face. */
    private record Corner(int x, int y, int slice) {}
}
