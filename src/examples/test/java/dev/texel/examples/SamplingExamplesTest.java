package dev.texel.examples;

import static dev.texel.examples.Checks.assertPixels;
import static dev.texel.examples.Checks.runVerified;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.examples.Example04Addressing.Place;
import dev.texel.ops.Warp;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;

/** Examples 1 to 5. */
class SamplingExamplesTest {
    @OnEveryDevice
    void theHalfTexelCopiesAndItsLackAveragesFourTexels(Device device) {
        Image ramp = Image.of(Format.FLOAT, 10, 10);
        Image copied = Image.like(ramp);
        Image smeared = Image.like(ramp);

        runVerified(
                device,
                Example01HalfTexel.fillRamp(ramp),
                Example01HalfTexel.copy(ramp, copied, 0.5f),
                Example01HalfTexel.copy(ramp, smeared, 0));

        Checks.Expected texel = (x, y) -> x < 0 || y < 0 ? 0 : x + 10 * y;
        assertPixels(copied, texel);
        assertPixels(
                smeared,
                (x, y) -> (texel.at(x - 1, y - 1) + texel.at(x, y - 1) + texel.at(x - 1, y) + texel.at(x, y)) / 4);
    }

    @OnEveryDevice
    void eachTextureOfTheArrayGivesItsDigit(Device device) {
        Image total = Image.of(Format.FLOAT, 10, 10);

        runVerified(device, Example02TextureArray.sum(Example02TextureArray.textures(), total));

        assertPixels(total, (x, y) -> Integer.parseInt("1" + x + y + (x == y ? "1" : "0")));
    }

    @OnEveryDevice
    void exactAnglesKeepEveryPixel(Device device) {
        Image source = noise();

        assertPixels(rotated(device, source, 0), source::getDouble);
        assertPixels(rotated(device, source, Math.PI), (x, y) -> source.getInt(47 - x, 31 - y));
    }

    @OnEveryDevice
    void thirtyDegreesTakesTheTexelUnderEachPoint(Device device) {
        Image source = noise();
        double cos = Math.sqrt(3) / 2;

        // No coordinate is within 0.001 of an integer, so float and double floor alike.
        assertPixels(rotated(device, source, Math.PI / 6), (x, y) -> {
            int u = (int) Math.floor(23.5 + cos * (x - 23.5) - (y - 15.5) / 2);
            int v = (int) Math.floor(15.5 + (x - 23.5) / 2 + cos * (y - 15.5));
            return u < 0 || u >= 48 || v < 0 || v >= 32 ? 0 : source.getInt(u, v);
        });
    }

    @OnEveryDevice
    void aRoughPiCostsHalfOfTwoEdgesAndTheLibraryLosesNothing(Device device) {
        Image source = noise();
        Warp halfTurn = Warp.rotate(source, 180);
        Image exact = halfTurn.newImage();

        Image rough = rotated(device, source, 3.1416);
        runVerified(device, halfTurn.into(exact));

        // The sine is just under 0, which lowers u in the upper half and v in the right half.
        assertPixels(rough, (x, y) -> {
            int u = 47 - x - (y < 16 ? 1 : 0);
            int v = 31 - y - (x >= 24 ? 1 : 0);
            return u < 0 || v < 0 ? 0 : source.getInt(u, v);
        });
        assertThat(Example03TextureReference.blackPixels(rough)).isEqualTo(32 / 2 + 48 / 2);
        assertPixels(exact, (x, y) -> source.getInt(47 - x, 31 - y));
    }

    @OnEveryDevice
    void pointFloorsAndLinearBlends(Device device) {
        assertThat(read(device, Sampler.point(), Example04Addressing.PLACES)).containsExactly(10, 21, 20, 21);
        // Weights are rounded to 1/256: 0.9 to 230/256, and 0.499 to a half.
        assertThat(read(device, Sampler.linear(), Example04Addressing.PLACES))
                .containsExactly(5, 15 + 230 / 256f, 15.5f, 20.5f);
    }

    @OnEveryDevice
    void clampStopsAtTheEdgeAndWrapStartsAgain(Device device) {
        Sampler clamp = Example04Addressing.NORMALIZED;

        assertThat(read(device, clamp, Example04Addressing.OUTSIDE)).containsExactly(13);
        assertThat(read(device, clamp.withAddress(Address.WRAP), Example04Addressing.OUTSIDE))
                .containsExactly(11);
    }

    @OnEveryDevice
    void theTranspositionIsAPlainLoops(Device device) {
        byte[] pixels = new byte[1920 * 1200];
        new Random(5).nextBytes(pixels);
        Image wide = Image.copyOf(Format.GREY8, Size.of(1920, 1200), MemorySegment.ofArray(pixels));
        Image tall = Image.of(Format.GREY8, 1200, 1920);

        runVerified(device, Example05Transpose.transpose(wide, tall));

        assertThat(Example05Transpose.wrongPixels(pixels, tall)).isZero();
        pixels[12_345]++;
        assertThat(Example05Transpose.wrongPixels(pixels, tall)).isOne();
    }

    /** Returns bytes of which none is the border's 0. */
    private static Image noise() {
        Random random = new Random(3);
        Image image = Image.of(Format.GREY8, 48, 32);
        for (int i = 0; i < 48 * 32; i++) {
            image.setInt(i % 48, i / 48, random.nextInt(1, 256));
        }
        return image;
    }

    private static Image rotated(Device device, Image source, double radians) {
        Image turned = Image.like(source);
        Example03TextureReference.bind(source);
        runVerified(device, Example03TextureReference.rotate(turned, radians));
        Example03TextureReference.SOURCE.unbind();
        return turned;
    }

    private static float[] read(Device device, Sampler sampler, List<Place> places) {
        Floats values = Floats.allocate(places.size());
        runVerified(
                device, Example04Addressing.read(Texture2D.of(Example04Addressing.matrix(), sampler), places, values));
        return values.toArray();
    }
}
