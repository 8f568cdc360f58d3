package dev.texel.ct.fbp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowFilterTest {
    private final ChunkExecutor cpu = ChunkExecutor.on(TestDevices.shared("cpu"));

    /** It falls so slowly that a wrong tap at any lag shows. */
    private static double tap(int lag) {
        return Math.cos(lag) / Math.sqrt(1 + Math.abs(lag));
    }

    @ParameterizedTest
    @CsvSource({"1,0,1", "2,-3,4", "512,0,512", "513,0,513", "768,-256,1024", "700,100,200", "5000,-700,5100"})
    void isTheConvolutionOfTheContinuedRow(int width, int from, int to) {
        Image rows = noise(Size.of(width, 1, 1));
        // The left end is flat, and gets the longest continuation. The right end is 0, and gets none.
        rows.set(width - 1, 0, 0, 0);
        for (int x = 0; x <= Math.ceilDiv(width - 1, 16); x++) {
            rows.set(x, 0, 0, 0.25f);
        }
        Image filtered = cpu.compute(RowFilter.of(rows, RowFilterTest::tap, from, to, 0));

        double length = 0.375 * width;
        for (int column = from; column < to; column += 1 + width / 150) {
            double sum = 0;
            for (int x = -(int) length; x < width; x++) {
                double value = x < 0 ? 0.25 * Math.sqrt(1 + x / length) : rows.get(x, 0, 0);
                sum += value * tap(column - x);
            }
            // The terms' squares sum to about 1, and each passes some 30 roundings of 6e-8.
            assertThat((double) filtered.get(column - from, 0, 0)).isCloseTo(sum, within(1e-5));
        }
    }

    @Test
    void givesTheSameBitsInAnyChunks() {
        Image rows = noise(Size.of(600, 3, 2));
        rows.set(5, 1, 0, Float.NaN);
        Operation filter = RowFilter.of(rows, RowFilterTest::tap, -30, 620, 0);

        Image whole = cpu.compute(filter);
        Image cut = cpu.withChunkSize(Size.of(100, 2, 1)).compute(filter);

        for (int row = 0; row < 6; row++) {
            for (int x = 0; x < whole.width(); x++) {
                Float value = whole.get(x, row % 3, row / 3);
                assertThat(value).isEqualTo(Float.valueOf(cut.get(x, row % 3, row / 3)));
                assertThat(value.isNaN()).isEqualTo(row == 1);
            }
        }
    }

    @OnEveryDevice(except = "reference")
    void verifies(Device device) {
        Operation filter = RowFilter.of(noise(Size.of(1100, 2, 2)), RowFilterTest::tap, -200, 1200, 1);

        ChunkExecutor.on(
                        device::limits,
                        graph -> assertThat(device.verify(graph).isIdentical()).isTrue())
                .compute(filter);
    }

    private static Image noise(Size size) {
        Image image = Image.of(Format.FLOAT, size);
        Random random = new Random(1);
        for (int i = 0; i < size.count(); i++) {
            int row = i / size.width();
            image.set(i % size.width(), row % size.height(), row / size.height(), random.nextFloat() - 0.5f);
        }
        return image;
    }
}
