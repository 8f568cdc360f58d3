package dev.texel.ct.prepare;

import dev.texel.data.Calibration;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Chunk;

/** Gives a kernel an input's calibrated values, as floats. */
public record Values(Chunk.Reader stored, float scale, float offset) {
    /** Asks a chunk for a part of an input. */
    public static Values of(Chunk chunk, Source input, int frame, Region part) {
        Calibration calibration = input.header().calibration();
        return new Values(chunk.pixels(input, frame, part), (float) calibration.scale(), (float) calibration.offset());
    }

    /** Reads a part of one picture on the host, row after row. */
    static float[] read(Source input, int frame, Region part) {
        Calibration calibration = input.header().calibration();
        float[] values = new float[part.width() * part.height()];
        try (Image picture = Image.of(input.header().format(), part.width(), part.height())) {
            input.read(frame, part, picture);
            for (int y = 0; y < part.height(); y++) {
                for (int x = 0; x < part.width(); x++) {
                    values[y * part.width() + x] = (float) calibration.value(picture.getDouble(x, y));
                }
            }
        }
        return values;
    }

    /** Throws {@link IllegalArgumentException} unless an input has one channel and this size. */
    public static void require(Header input, String what, Size size) {
        if (input.format().channels() != 1 || !Region.of(input.size()).equals(Region.of(size))) {
            throw new IllegalArgumentException("the %s must be %s with one channel, not %s of %s"
                    .formatted(what, size, input.size(), input.format()));
        }
    }

    public float get(int x, int y, int z) {
        return Math.fma((float) stored.getDouble4(x, y, z).x(), scale, offset);
    }
}
