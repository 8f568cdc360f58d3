package dev.texel.device.spi;

import dev.texel.device.Limits;

/** The limits of the devices that run on the host. */
public final class HostLimits {
    /**
     * The texture sizes of the hardware that the model was measured on. The host has no memory limit of its own to
     * offer, since data is there already.
     */
    public static final Limits MODEL = new Limits(
            Long.MAX_VALUE,
            TextureLimit.WIDTH_1D.modelled(),
            TextureLimit.WIDTH_2D.modelled(),
            TextureLimit.HEIGHT_2D.modelled(),
            TextureLimit.WIDTH_3D.modelled(),
            TextureLimit.LAYERED_WIDTH_2D.modelled(),
            TextureLimit.LAYERS_2D.modelled(),
            TextureLimit.BUFFER_LENGTH.modelled());

    private HostLimits() {}
}
