package dev.texel.contract;

import static dev.texel.contract.Checks.verify;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Bytes;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Doubles;
import dev.texel.data.Float4;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Pixel;
import dev.texel.data.Shorts;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.Verification;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Images of every format and of odd widths are stored and read as on the host. */
class FormatsTest {
    private static final double[] VALUES = {
        0,
        -0.0,
        0.5,
        1,
        1.5,
        2.5,
        -0.5,
        -1,
        -1.5,
        0.5 / 255,
        1.5 / 255,
        127.5,
        254.5,
        255.5,
        -128.5,
        32767.5,
        65519.9,
        65520,
        65535.5,
        0x1p31,
        -0x1p31 - 1,
        0x1p32,
        0x1p63,
        1e300,
        0x1p-25,
        1e-40,
        1 + 0x1p-11 + 0x1p-40,
        1 / 0.0,
        -1 / 0.0,
        Double.NaN,
        0.3
    };

    @OnEveryDevice
    void everyFormatIsStoredAndRead(Device device) {
        Doubles values = Doubles.of(VALUES);
        for (Format format : formats(device)) {
            for (int width : new int[] {1, 37, 128}) {
                try (Image image = Image.of(format, width, 3);
                        Image copy = Image.of(new Format(Component.FLOAT64, 4), width, 3)) {
                    Graph graph = Graph.of(
                            Task.fill4(image, (x, y) -> pixel(values, x, y)),
                            Task.fill4(copy, (x, y) -> read(image, x, y)));
                    Verification found = device.verify(graph);
                    assertThat(found.isIdentical()).as("%s: %s", image, found).isTrue();
                }
            }
        }
    }

    /** Where building a program is slow, each component comes with one number of channels. */
    private static List<Format> formats(Device device) {
        boolean all = TestDevices.isThorough(device) || !device.name().startsWith("opencl");
        List<Format> formats = Stream.of(Component.values())
                .flatMap(component -> IntStream.rangeClosed(1, 4).mapToObj(channels -> new Format(component, channels)))
                .toList();
        return IntStream.range(0, formats.size())
                .filter(i -> all || i % 4 == i / 4 % 4)
                .mapToObj(formats::get)
                .toList();
    }

    private static Pixel pixel(Doubles values, int x, int y) {
        int count = (int) values.length();
        double a = values.get(x % count);
        double b = values.get((x + 7) % count);
        return switch (y) {
            case 0 -> new Float4((float) a, (float) b, (float) -a, 0.25f);
            case 1 -> new Int4((int) a, (int) b, -x, 1000 * x);
            default -> new Double4(a, b, -a, -b);
        };
    }

    private static Pixel read(Image image, int x, int y) {
        return switch (x % 3) {
            case 0 -> image.get4(x, y);
            case 1 -> image.getInt4(x, y);
            default -> image.getDouble4(x, y);
        };
    }

    @OnEveryDevice
    void storesRoundToEvenAndSaturate(Device device) {
        Floats values = Floats.of(-1, 0.5f / 255, 1.5f / 255, 0.5f, 1, 2, Float.NaN);
        Image image = Image.of(Format.GREY8, 7, 1);

        device.run(Task.fill(image, (x, _) -> values.get(x)));

        assertThat(Checks.ints(7, x -> image.getInt(x, 0))).containsExactly(0, 0, 2, 128, 255, 255, 0);
    }

    @OnEveryDevice
    void rgbIsPaddedWithZero(Device device) {
        Image image = Image.of(Format.RGB8, 3, 1);

        device.run(Task.fill4(image, (x, _) -> new Int4(x, 10, 20, 99)));

        assertThat(image.format()).isEqualTo(Format.RGB8);
        assertThat(image.getInt4(2, 0)).isEqualTo(new Int4(2, 10, 20, 0));
        image.read(bytes ->
                assertThat(bytes.toArray(JAVA_BYTE)).containsExactly(0, 10, 20, 0, 1, 10, 20, 0, 2, 10, 20, 0));
    }

    @OnEveryDevice
    void volumesOfAnyShapeAreFilled(Device device) {
        for (Size size : List.of(Size.of(1, 1, 1), Size.of(5, 3, 7), Size.of(1, 70_001, 1), Size.of(2, 1, 70_001))) {
            Image volume = Image.of(Format.GREY16, size);
            verify(device, Task.fill4(volume, (x, y, z) -> Int4.all((x + 31 * y + 997 * z) & 0xffff)));
        }
    }

    @OnEveryDevice
    void aStoreOfAByteSparesItsNeighbours(Device device) {
        Bytes bytes = Bytes.of(new byte[] {1, 2, 3, 4, 5});
        Shorts shorts = Shorts.of(new short[] {1, 2, 3, 4, 5});

        device.run(Task.forEach(3, i -> {
            bytes.set(2L * i, (byte) -bytes.get(2L * i));
            shorts.set(2L * i, bytes.get(2L * i));
        }));

        assertThat(bytes.toArray()).containsExactly(-1, 2, -3, 4, -5);
        assertThat(shorts.toArray()).containsExactly(-1, 2, -3, 4, -5);
    }
}
