package dev.texel.texture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.device.Device;
import dev.texel.testing.OnEveryDevice;

/**
 * Random textures, samplers and coordinates through the public API, on each device against the reference. The property
 * {@code texel.fetches} sets their number. The default has each kind and each format once; 6 million have every pair.
 */
class RandomFetchTest {
    private static final long FETCHES = Long.getLong("texel.fetches", 0);
    private static final int PER_TEXTURE = FETCHES > 0 ? 20_000 : 2000;

    @OnEveryDevice
    void noBitDiffers(Device device) {
        long textures = Math.max(Math.ceilDiv(FETCHES, PER_TEXTURE), FetchTrial.KINDS.size());
        long compared = 0;
        for (int seed = 0; seed < textures; seed++) {
            compared += new FetchTrial(seed, PER_TEXTURE).verifyOn(device);
        }
        assertThat(compared).isEqualTo(textures * PER_TEXTURE);
    }
}
