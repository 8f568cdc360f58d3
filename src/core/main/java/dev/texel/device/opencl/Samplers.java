package dev.texel.device.opencl;

import dev.texel.texture.Address;
import dev.texel.texture.unit.UnitState;
import java.lang.foreign.MemorySegment;

/** A device's sampler objects. OpenCL has so few states that each is kept from its first use on. */
final class Samplers {
    private static final int STATES = 16;

    private final OpenClContext context;
    private final long[] handles = new long[STATES];

    Samplers(OpenClContext context) {
        this.context = context;
    }

    /** Returns how an axis is really addressed: with pixel coordinates, the hardware takes wrap and mirror as clamp. */
    static Address effective(UnitState state, Address asked) {
        return asked == Address.BORDER || state.normalizedCoordinates() ? asked : Address.CLAMP;
    }

    /** Returns a coordinate well past the texture's edge, or 0 if the texture repeats. */
    static float reach(UnitState state) {
        return switch (effective(state, state.addressX())) {
            case WRAP, MIRROR -> 0;
            case CLAMP, BORDER -> state.normalizedCoordinates() ? 2 : 0x1p20f;
        };
    }

    /** Returns the {@code cl_sampler} for a state whose axes all have one mode. */
    long handle(UnitState state) {
        int mode = switch (effective(state, state.addressX())) {
            case CLAMP -> Cl.ADDRESS_CLAMP_TO_EDGE;
            case BORDER -> Cl.ADDRESS_CLAMP;
            case WRAP -> Cl.ADDRESS_REPEAT;
            case MIRROR -> Cl.ADDRESS_MIRRORED_REPEAT;
        };
        int normalized = state.normalizedCoordinates() ? Cl.TRUE : Cl.FALSE;
        int filter = state.linear() ? Cl.FILTER_LINEAR : Cl.FILTER_NEAREST;
        int key = 4 * (mode - Cl.ADDRESS_CLAMP_TO_EDGE) + 2 * normalized + (filter - Cl.FILTER_NEAREST);
        if (handles[key] == 0) {
            handles[key] = context.api()
                    .create(OpenClFunction.CREATE_SAMPLER, context.handle(), normalized, mode, filter)
                    .address();
        }
        return handles[key];
    }

    void release() {
        for (long handle : handles) {
            if (handle != 0) {
                context.api().call(OpenClFunction.RELEASE_SAMPLER, MemorySegment.ofAddress(handle));
            }
        }
    }
}
