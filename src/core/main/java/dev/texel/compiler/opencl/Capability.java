package dev.texel.compiler.opencl;

import java.util.Locale;

/** Something that OpenCL leaves optional. Kernels give the same bits without it, but are slower. */
public enum Capability {
    DOUBLES,
    /** Floats are divided, and their roots taken, with correct rounding. */
    ROUNDED_DIVISION,
    /** Subnormal floats are not taken for zero. */
    SUBNORMALS,
    IMAGES;

    /** Returns the name by which users know it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
