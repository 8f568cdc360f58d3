package dev.texel.ct.prepare;

import dev.texel.data.Calibration;
import dev.texel.ops.Chunk;

/** Gives a kernel an input's calibrated values, as floats. */
record Values(Chunk.Reader stored, float scale, float offset) {
    Values(Chunk.Reader stored, Calibration calibration) {
        this(stored, (float) calibration.scale(), (float) calibration.offset());
    }

    float get(int x, int y, int z) {
        return Math.fma((float) stored.getDouble4(x, y, z).x(), scale, offset);
    }
}
