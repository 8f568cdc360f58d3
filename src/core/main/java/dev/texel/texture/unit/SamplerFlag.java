package dev.texel.texture.unit;

/**
 * A boolean setting of a sampler. It is compiled in as a constant, so that the code for the other case is dropped. If
 * the texture is rebindable, it is read at each launch instead, and the code serves both cases.
 */
public final class SamplerFlag {
    private enum Known {
        ON,
        OFF,
        AT_LAUNCH
    }

    private final Known known;
    private final boolean value;

    public SamplerFlag(boolean value, boolean rebindable) {
        Known fixed = value ? Known.ON : Known.OFF;
        this.known = rebindable ? Known.AT_LAUNCH : fixed;
        this.value = value;
    }

    public boolean isOn() {
        return known == Known.AT_LAUNCH ? value : known == Known.ON;
    }

    /** Tells whether this can be on at any launch. The answer is always a constant in compiled code. */
    boolean mayBeOn() {
        return known != Known.OFF;
    }
}
