package dev.texel.device.spi;

import dev.texel.device.Limits;

/** The limits of the devices that run on the host. */
public final class HostLimits {
    /**
     * The texture sizes of the hardware that the model was measured on. The host has no memory limit of its own to
     * offer, since data is there already.
     */
    public static final Limits MODEL =
            new Limits(Long.MAX_VALUE, 131_072, 131_072, 65_536, 16_384, 32_768, 2048, 1 << 28);

    private HostLimits() {}
}
