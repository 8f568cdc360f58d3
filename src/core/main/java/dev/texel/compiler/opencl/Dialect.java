package dev.texel.compiler.opencl;

import java.util.Set;

/**
 * What the printer needs to know of a device.
 *
 * @param anyCoordinate whether its images treat NaN, huge and denormal coordinates as the model does
 * @param roundsAnyNumber whether its {@code floor}, {@code ceil} and {@code rint} may be given NaN and huge numbers
 * @param parameterBytes how many bytes of parameters a kernel may take
 */
public record Dialect(
        Set<Capability> capabilities, boolean anyCoordinate, boolean roundsAnyNumber, long parameterBytes) {
    boolean has(Capability capability) {
        return capabilities.contains(capability);
    }

    /** Returns the options with which the printed code must be built. */
    public String buildOptions() {
        return "-cl-std=CL1.2 -w"
                + (has(Capability.ROUNDED_DIVISION) ? " -cl-fp32-correctly-rounded-divide-sqrt" : "")
                + (has(Capability.SUBNORMALS) ? "" : " -cl-denorms-are-zero");
    }
}
