package dev.texel.texture.unit;

/** Which mipmap levels a fetch reads. Levels are counted in 256ths. */
final class LevelOfDetail {
    /** What a fetch with no level of detail uses. */
    static final float NONE = -32;

    private final int bias;
    private final int least;
    private final int most;
    private final SamplerFlag blends;

    LevelOfDetail(UnitState state, int levels, SamplerFlag blends) {
        int last = (levels - 1) << 8;
        this.bias = setting(state.lodBias());
        this.least = Math.clamp(setting(state.minLod()), 0, last);
        this.most = Math.clamp(setting(state.maxLod()), least, last);
        this.blends = blends;
    }

    private static int setting(float value) {
        return (int) ((Float.isNaN(value) ? 15 : Math.clamp(value, -15, 15)) * 256);
    }

    /** Returns the finer level, with the next one's share in the low 8 bits. */
    int select(float lod) {
        int level = AxisAddressing.clamp(AxisAddressing.clamp((int) (lod * 256), -65_536, 65_536) + bias, least, most);
        return blends.isOn() ? level : (level + 128) & ~255;
    }
}
