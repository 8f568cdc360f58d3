package dev.texel.ops.linalg;

import dev.texel.device.Device;

/** The shapes of a {@link SlicedEllpack}. Each runs on every device, and they give the same bits. */
public enum SparseLayout {
    /** A slice is a warp, and each index takes one lane, so that neighbouring threads read neighbouring addresses. */
    GPU,

    /**
     * Each index takes a whole slice of four lanes. It then reads memory in order, and has four sums under way, where
     * one would wait for each addition.
     */
    CPU;

    public static SparseLayout of(Device device) {
        return device.name().equals("cpu") ? CPU : GPU;
    }

    /** Returns the logarithm of a slice's width. */
    int shift() {
        return this == GPU ? 5 : 2;
    }

    int width() {
        return 1 << shift();
    }

    int slice(int lane) {
        return lane >> shift();
    }

    int position(int lane, int step) {
        return (step << shift()) + (lane & (width() - 1));
    }
}
