package dev.texel.contract;

import static dev.texel.contract.Checks.ints;
import static dev.texel.contract.Checks.ramp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Doubles;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Parameter;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** New values are seen at each launch, and only what the manual lists is compiled again. */
class CompiledOnceTest {
    private static int mutableStatic;

    private static final class Settings {
        int offset;
        IntUnaryOperator curve = new Times(1);
        Sign sign = Sign.PLUS;

        @Nullable
        Ints extra;
    }

    private enum Sign {
        PLUS,
        MINUS
    }

    private record Times(int factor) implements IntUnaryOperator {
        @Override
        public int applyAsInt(int x) {
            return factor * x;
        }
    }

    private record Squared() implements IntUnaryOperator {
        @Override
        public int applyAsInt(int x) {
            return x * x;
        }
    }

    /** Runs something, and requires that it compiles so many kernels, on a device that compiles at all. */
    private static void assertCompiles(int count, Device device, Runnable action) {
        long before = device.statistics().compilations();
        action.run();
        assertThat(device.statistics().compilations() - before)
                .isEqualTo(device.name().equals("reference") ? 0 : count);
    }

    @OnEveryDevice
    void newNumbersSizesAndDataCompileNothing(Device device) {
        assertCompiles(1, device, () -> {
            for (int size : new int[] {1, 7, 64, 1000, 100_003}) {
                Ints in = ramp(size);
                Doubles out = Doubles.allocate(size);
                long large = (long) size << 33;
                float half = size / 2f;
                boolean odd = size % 2 == 1;
                device.run(Task.fill(out, i -> (double) (odd ? large : -large) + half + in.get(i)));
                assertThat(out.get(size - 1)).isEqualTo((double) (odd ? large : -large) + half + size - 1);
            }
        });
    }

    @OnEveryDevice
    void newPicturesOfOneFormatCompileNothing(Device device) {
        assertCompiles(1, device, () -> {
            for (int side : new int[] {1, 3, 64, 129}) {
                Image in = Image.of(Format.GREY8, side, side + 1);
                Image out = Image.like(in);
                in.setInt(side - 1, side, side);
                Texture2D texture = Texture2D.of(in, Sampler.point());
                device.run(Task.fill(out, (x, y) -> texture.sample(x, y)));
                assertThat(out.getInt(side - 1, side)).isEqualTo(side);
            }
        });
    }

    @OnEveryDevice
    void fieldsStaticsAndElementsAreReadAtEachLaunch(Device device) {
        Settings settings = new Settings();
        int[] table = new int[3];
        List<Times> factors = new ArrayList<>(List.of(new Times(0), new Times(0)));
        Ints out = Ints.allocate(3);
        Graph graph = Graph.of(Task.fill(
                out,
                i -> mutableStatic
                        + settings.offset
                        + table[i]
                        + table[0]
                        + factors.get(i & 1).applyAsInt(10_000)));

        assertCompiles(1, device, () -> {
            for (int round = 1; round < 4; round++) {
                mutableStatic = round;
                settings.offset = 10 * round;
                table[0] = 100 * round;
                table[1] = 1000 * round;
                factors.set(1, new Times(round));
                device.run(graph);
                assertThat(out.toArray()).containsExactly(211 * round, 11_111 * round, 111 * round);
            }
        });
    }

    @OnEveryDevice
    void eachLaunchKeepsTheParametersThatItHad(Device device) {
        Parameter.OfInt place = Parameter.of(0);
        Parameter.OfLong whole = Parameter.of(0L);
        Parameter.OfFloat half = Parameter.of(0f);
        Parameter.OfDouble quarter = Parameter.of(0.0);
        Doubles out = Doubles.allocate(200);
        Graph graph =
                Graph.of(Task.forEach(1, _ -> out.set(place.get(), quarter.get() + half.get() + (double) whole.get())));

        assertCompiles(1, device, () -> {
            for (int i = 0; i < 200; i++) {
                place.set(i);
                whole.set((long) i << 32);
                half.set(i / 2f);
                quarter.set(i / 4.0);
                device.run(graph);
            }
        });

        assertThat(out.toArray())
                .isEqualTo(IntStream.range(0, 200)
                        .mapToDouble(i -> i * (0x1p32 + 0.75))
                        .toArray());
    }

    @OnEveryDevice
    void aClassAnEnumAndANullEachCompileOneVariant(Device device) {
        Settings settings = new Settings();
        Ints out = Ints.allocate(4);
        Graph graph = Graph.of(Task.fill(out, i -> {
            int value = settings.curve.applyAsInt(i) + (settings.extra == null ? 0 : settings.extra.get(0));
            return settings.sign == Sign.PLUS ? value : -value;
        }));
        List<Runnable> changes = List.of(
                () -> settings.curve = new Times(2),
                () -> settings.curve = new Squared(),
                () -> settings.sign = Sign.MINUS,
                () -> settings.extra = Ints.of(100));
        int[] last = {6, 9, -9, -109};

        for (int compilations : new int[] {1, 0}) {
            settings.sign = Sign.PLUS;
            settings.extra = null;
            for (int i = 0; i < changes.size(); i++) {
                changes.get(i).run();
                assertCompiles(compilations, device, () -> device.run(graph));
                assertThat(out.get(3)).isEqualTo(last[i]);
            }
        }
    }

    @OnEveryDevice
    void aFormatAndTheLengthOfAListEachCompileOneVariant(Device device) {
        assertCompiles(3, device, () -> {
            for (int round = 0; round < 2; round++) {
                assertThat(sum(device, Format.GREY8, new Times(200))).isEqualTo(200);
                assertThat(sum(device, Format.GREY8, new Times(200), new Times(300)))
                        .isEqualTo(255);
                assertThat(sum(device, Format.GREY16, new Times(200), new Times(300)))
                        .isEqualTo(500);
            }
        });
    }

    private static int sum(Device device, Format format, Times... terms) {
        Image out = Image.of(format, 1, 1);
        device.run(Task.forEach(1, _ -> {
            int sum = 0;
            for (Times term : terms) {
                sum += term.factor();
            }
            out.setInt(0, 0, sum);
        }));
        return out.getInt(0, 0);
    }

    @OnEveryDevice
    void twoBuffersMayBecomeOne(Device device) {
        Ints one = ramp(50);
        Ints other = Ints.allocate(50);

        device.run(twice(one, other), twice(one, one));

        assertThat(other.toArray()).isEqualTo(ints(50, i -> 2 * i + 1));
        assertThat(one.toArray()).isEqualTo(ints(50, i -> 2 * i + 2));
    }

    private static Task twice(Ints in, Ints out) {
        return Task.forEach(50, i -> {
            out.set(i, in.get(i) + 1);
            out.set(i, out.get(i) + in.get(i));
        });
    }

    @OnEveryDevice
    void noNameThatAUserChoseReachesGeneratedCode(Device device) {
        record QuaggaRecord(int quaggaField) {
            int quaggaMethod(int quaggaLocal) {
                if (quaggaLocal == 9) {
                    throw new IllegalStateException("quagga message");
                }
                return quaggaLocal / quaggaField;
            }
        }
        QuaggaRecord quaggaCapture = new QuaggaRecord(1);
        Ints out = Ints.allocate(3);
        Graph graph = Graph.of(Task.fill(out, quaggaCapture::quaggaMethod).named("quagga\"*/ }\n#error %s\\"));

        device.run(graph);

        assertThat(out.toArray()).containsExactly(0, 1, 2);
        if (!device.name().equals("reference")) {
            assertThat(device.source(graph)).isNotBlank().doesNotContainIgnoringCase("quagga", "CompiledOnceTest");
        }
    }
}
