package dev.texel.texture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Codec;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Doubles;
import dev.texel.data.Elements;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Longs;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Doubles, longs and the user's own types pass through a texture bit for bit. */
class WideElementsTest {
    /** -0, a subnormal, two NaNs with payloads, and one whose halves are a float's NaN and denormal. */
    private static final long[] AWKWARD = {
        Long.MIN_VALUE, 1, 0x7ff8_0000_dead_beefL, 0xfff8_1234_0000_0001L, 0x0000_0001_7f80_0001L
    };

    private record Int128(long high, long low) {}

    private static final class Int128Codec implements Codec<Int128> {
        @Override
        public Format format() {
            return new Format(Component.UINT32, 4);
        }

        @Override
        public Int128 decode(Int4 words) {
            return new Int128(
                    ((long) words.w() << 32) | Integer.toUnsignedLong(words.z()),
                    ((long) words.y() << 32) | Integer.toUnsignedLong(words.x()));
        }

        @Override
        public Int4 encode(Int128 value) {
            return new Int4(
                    (int) value.low(), (int) (value.low() >> 32), (int) value.high(), (int) (value.high() >> 32));
        }
    }

    @OnEveryDevice
    void doublesKeepEveryBit(Device device) {
        Image image = Image.of(Format.DOUBLE, AWKWARD.length, 1);
        Doubles buffer = Doubles.allocate(AWKWARD.length);
        List.of(image, buffer).forEach(data -> data.write(memory -> memory.copyFrom(MemorySegment.ofArray(AWKWARD))));
        Texture2D picture = Texture2D.of(image, Sampler.point());
        BufferTexture row = BufferTexture.of(buffer);
        Longs sampled = Longs.allocate(AWKWARD.length);
        Longs fetched = Longs.allocate(AWKWARD.length);

        device.run(Task.forEach(AWKWARD.length, i -> {
            sampled.set(i, Double.doubleToRawLongBits(picture.sampleDouble(i + 0.5f, 0.5f)));
            fetched.set(i, Double.doubleToRawLongBits(row.fetch(i, Codec.ofDouble())));
        }));

        assertThat(sampled.toArray()).isEqualTo(AWKWARD);
        assertThat(fetched.toArray()).isEqualTo(AWKWARD);
    }

    @OnEveryDevice
    void longsKeepEveryBit(Device device) {
        BufferTexture texture = BufferTexture.of(Longs.of(AWKWARD));
        Longs out = Longs.allocate(AWKWARD.length);

        device.run(Task.fill(out, i -> texture.fetch(i, Codec.ofLong())));

        assertThat(out.toArray()).isEqualTo(AWKWARD);
    }

    @OnEveryDevice
    void aBorderOfDoublesIsNotRoundedToFloat(Device device) {
        Sampler sampler = Sampler.point().withAddress(Address.BORDER).withBorder(new Double4(0.1, 0.2, 0.3, 0.4));
        Texture2D narrow = Texture2D.of(Image.of(new Format(Component.FLOAT64, 2), 1, 1), sampler);
        Texture2D wide = Texture2D.of(Image.of(new Format(Component.FLOAT64, 3), 1, 1), sampler);

        assertThat(Pictures.results(
                        device,
                        8,
                        i -> i < 4
                                ? narrow.sampleDouble4(2, 0).get(i)
                                : wide.sampleDouble4(2, 0).get(i - 4)))
                .containsExactly(0.1, 0.2, 0, 0, 0.1, 0.2, 0.3, 0);
    }

    @OnEveryDevice
    void oneGenericKernelServesAnyCodec(Device device) {
        assertReverses(device, Codec.ofFloat(), 1.5f, Float.MIN_VALUE);
        assertReverses(device, Codec.ofDouble(), Math.PI, -0.0);
        assertReverses(device, new Int128Codec(), new Int128(-1, AWKWARD[4]), new Int128(AWKWARD[2], 7));
    }

    private static <T> void assertReverses(Device device, Codec<T> codec, T first, T second) {
        Image image = Image.of(codec.format(), 2, 1);
        image.set(0, 0, codec, first);
        image.set(1, 0, codec, second);
        Texture2D texture = Texture2D.of(image, Sampler.point());
        Elements<T> out = Elements.allocate(codec, 3);

        device.run(Task.forEach(
                3, i -> out.set(i, i < 2 ? texture.sample(1.5f - i, 0, codec) : texture.texel(1, 0, codec))));

        assertThat(List.of(out.get(0), out.get(1), out.get(2))).isEqualTo(List.of(second, first, second));
    }
}
