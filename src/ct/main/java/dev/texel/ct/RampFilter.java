package dev.texel.ct;

/**
 * The filter of a {@link FilteredBackProjection}. All keep the values of large regions, and they trade sharpness for noise.
 *
 * {@snippet :
 * RampFilter forNoisyScans = RampFilter.HANN;
 * }
 */
public enum RampFilter {
    /** The plain ramp of Ramachandran and Lakshminarayanan, which is the sharpest. */
    RAMP,
    /** The ramp times a sinc, which leaves 64% at the detector's highest frequency. */
    SHEPP_LOGAN,
    /** The ramp times a raised cosine, which leaves nothing there. */
    HANN;

    /** Returns the kernel at a distance in pixels. Sampling the spectrum instead would offset all values. */
    double tap(int lag) {
        return switch (this) {
            case RAMP -> lag == 0 ? 0.25 : lag % 2 == 0 ? 0 : -1 / (Math.PI * Math.PI * lag * lag);
            case SHEPP_LOGAN -> 2 / (Math.PI * Math.PI * (1 - 4.0 * lag * lag));
            case HANN -> RAMP.tap(lag) / 2 + (RAMP.tap(lag - 1) + RAMP.tap(lag + 1)) / 4;
        };
    }
}
