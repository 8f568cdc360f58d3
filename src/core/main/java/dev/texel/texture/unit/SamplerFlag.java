package dev.texel.texture.unit;

/**
 * A yes or no of a sampler. Compiled code knows the answer, so the other case leaves no trace in it, unless the
 * texture is rebindable: then it reads the answer at each launch, and serves both.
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

    /** Tells whether any launch can find this on, which compiled code always knows. */
    boolean mayBeOn() {
        return known != Known.OFF;
    }
}
