package dev.texel.compiler.opencl;

/**
 * What the printer needs to know of a device.
 *
 * @param roundedDivision whether it can divide floats, and take their roots, with correct rounding
 * @param anyCoordinate whether its images treat NaN, huge and denormal coordinates as the model does
 */
public record Dialect(boolean roundedDivision, boolean anyCoordinate) {
    /** Returns the options with which the printed code must be built. */
    public String buildOptions() {
        return "-cl-std=CL1.2 -w" + (roundedDivision ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
    }
}
