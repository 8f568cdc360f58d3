package dev.texel.texture.unit;

import dev.texel.data.Float4;
import dev.texel.data.memory.Specialized;
import dev.texel.texture.Address;

/**
 * The sampler state that the hardware is given, field for field as in {@code cudaTextureDesc}. Unlike a sampler of the
 * public API, it is not checked for settings that the hardware ignores.
 */
public record UnitState(
        @Specialized boolean readNormalized,
        boolean srgb,
        boolean normalizedCoordinates,
        boolean linear,
        Address addressX,
        Address addressY,
        Address addressZ,
        Float4 border,
        boolean mipLinear,
        boolean trilinearOptimization,
        boolean seamless,
        float lodBias,
        float minLod,
        float maxLod) {}
