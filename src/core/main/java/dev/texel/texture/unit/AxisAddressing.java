package dev.texel.texture.unit;

import dev.texel.texture.Address;

/**
 * Maps a coordinate to texels, along one axis. A coordinate is first {@linkplain #fix converted to fixed point}, once
 * for all mipmap levels. It then becomes a <em>position</em> in one level: 256ths of a texel, from the first texel's
 * centre.
 */
final class AxisAddressing {
    /** The normalized coordinate 1, in fixed point. */
    static final int ONE = 1 << 23;

    private static final int FAR_BEFORE = -(1 << 30);

    private final SamplerFlag normalized;
    private final SamplerFlag clamps;
    private final SamplerFlag wraps;
    private final SamplerFlag mirrors;
    private final SamplerFlag bordered;

    /**
     * Whether a denormal coordinate must be flushed to 0. A linear filter with pixel coordinates rounds it to the same
     * position anyway.
     */
    private final SamplerFlag flushes;

    /** Wrap and mirror need normalized coordinates. */
    AxisAddressing(Address address, boolean normalized, boolean linear, boolean rebindable) {
        this.flushes = new SamplerFlag(normalized || !linear, rebindable);
        this.normalized = new SamplerFlag(normalized, rebindable);
        this.clamps = new SamplerFlag(address == Address.CLAMP, rebindable);
        this.wraps = new SamplerFlag(address == Address.WRAP, rebindable);
        this.mirrors = new SamplerFlag(address == Address.MIRROR, rebindable);
        this.bordered = new SamplerFlag(address == Address.BORDER, rebindable);
    }

    /** Rounds a coordinate down to 512ths of a texel or, if it is normalized, to units of {@link #ONE}. */
    int fix(float coordinate) {
        float flushed = Math.abs(coordinate) >= Float.MIN_NORMAL ? coordinate : 0;
        float x = flushes.isOn() ? flushed : coordinate;
        if (!normalized.isOn()) {
            return Math.max(floor(x * 512), FAR_BEFORE);
        }
        if (wraps.isOn() || mirrors.isOn()) {
            // Reduces to [-1, 1], which is exact, unlike a remainder in [0, 2). An infinity becomes NaN, and then 0.
            x -= 2 * (float) Math.rint(x * 0.5f);
        }
        return clamp(floor(x * ONE), -2 * ONE, 2 * ONE);
    }

    /** Returns the position of the texel that a point filter reads. */
    int nearest(int fixed, Extent extent) {
        return (halfSteps(fixed, extent) >> 1) & ~255;
    }

    /** Returns the position that lies between the taps of a gather, which may be past the outermost centres. */
    int between(int fixed, Extent extent) {
        return (halfSteps(fixed, extent) - 255) >> 1;
    }

    /** Returns the position of a linear filter. */
    int linear(int fixed, Extent extent) {
        int position = between(fixed, extent);
        return clamps.isOn() ? clamp(position, 0, extent.last() << 8) : position;
    }

    private int halfSteps(int fixed, Extent extent) {
        if (!normalized.isOn()) {
            return fixed;
        }
        int kept = fixed & extent.keptBits();
        return (int) (((long) (wraps.isOn() ? kept & (ONE - 1) : kept) * (extent.last() + 1)) >> 14);
    }

    /** Brings a tap into the texture. No division is needed, as the coordinate is already within one period. */
    int address(int index, Extent extent) {
        int last = extent.last();
        if (wraps.isOn()) {
            int fromBelow = index < 0 ? last : index;
            return index > last ? 0 : fromBelow;
        }
        return mirrors.isOn() ? Math.min(index ^ (index >> 31), last) : clamp(index, 0, last);
    }

    /**
     * Returns 0 unless the tap is the border texel. It is an int so that the axes' answers can be ORed with no branch.
     */
    int inBorder(int index, Extent extent) {
        return bordered.isOn() ? clamp(index, 0, extent.last()) ^ index : 0;
    }

    /**
     * Returns a pixel coordinate that reads the same texels, if the axis clamps or keeps its border. One that reads only
     * the border before the first texel lies far before it.
     */
    float inPixels(float coordinate, Extent extent, boolean filters) {
        if (!normalized.isOn()) {
            // The unit clamps at the far edge itself. It takes a NaN or a denormal for 0.
            float inside = coordinate > 0.5f ? coordinate : 0.5f;
            return bordered.isOn() && coordinate <= -Float.MIN_NORMAL ? centre(FAR_BEFORE) : inside;
        }
        int fixed = fix(coordinate);
        int nearest = nearest(fixed, extent);
        int position = filters ? linear(fixed, extent) : bordered.isOn() ? nearest : address(nearest >> 8, extent) << 8;
        return centre(bordered.isOn() && position < 0 ? FAR_BEFORE : position);
    }

    private static float centre(int position) {
        return (position + 128) * (1f / 256);
    }

    /** Tells whether a linear filter reads texels that no coordinate from {@link #inPixels} would give it. */
    boolean blendsAcrossEdge(float coordinate, Extent extent) {
        if (!normalized.isOn()) {
            return bordered.isOn() && !(Math.abs(coordinate) >= 0.5f);
        }
        int position = between(fix(coordinate), extent);
        return bordered.isOn()
                ? position < 0 && position > -256
                : !clamps.isOn() && (position < 0 || position > extent.last() << 8);
    }

    static int floor(float value) {
        return (int) (float) Math.floor(value);
    }

    /** Unlike {@link Math#clamp}, stays in 32 bits and cannot throw. */
    static int clamp(int value, int least, int most) {
        return Math.min(Math.max(value, least), most);
    }

    /**
     * One axis of one mipmap level.
     *
     * @param last the index of its last texel
     * @param keptBits the bits of a fixed normalized coordinate that the hardware keeps
     */
    record Extent(int last, int keptBits) {
        static Extent of(int size, int fractionBits) {
            return new Extent(size - 1, -(ONE >> fractionBits));
        }
    }
}
