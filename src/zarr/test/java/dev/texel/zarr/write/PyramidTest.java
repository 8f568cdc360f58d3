package dev.texel.zarr.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.launch.Launch;
import dev.texel.ops.Operation;
import dev.texel.testing.TestDevices;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PyramidTest {
    private record Step(Size from, Size to) {}

    private static final List<Step> STEPS = List.of(
            new Step(Size.of(21, 7), Size.of(11, 4)),
            new Step(Size.of(6, 3, 1), Size.of(3, 2, 1)),
            new Step(Size.of(21, 1, 3), Size.of(11, 1, 3)),
            new Step(Size.of(1, 6, 2), Size.of(1, 3, 1)),
            new Step(Size.of(21, 6, 5), Size.of(11, 3, 3)));

    @ParameterizedTest
    @CsvSource({
        "UINT8,3,NONE",
        "INT8,1,NONE",
        "UINT16,1,NONE",
        "INT16,2,PREMULTIPLIED",
        "UINT8,2,STRAIGHT",
        "UINT16,4,STRAIGHT",
        "FLOAT16,1,NONE",
        "INT32,1,NONE"
    })
    void aPixelIsTheRoundedMeanAndOnlyWideTypesNeedDoubles(Component type, int channels, Alpha alpha) {
        for (Step step : STEPS) {
            Image larger =
                    noise(Header.of(new Format(type, channels), step.from).withAlpha(alpha));
            Operation half = Pyramid.halve(larger, step.to);
            assertThat(hasDoubles(half)).as("%s", step).isEqualTo(type.bytes() > 2);
            for (String device : Boolean.getBoolean("texel.thorough") ? TestDevices.names() : List.of("reference")) {
                assertIsTheMean(larger, half, TestDevices.shared(device));
            }
        }
    }

    @Test
    void theExtremesOfFloatsSurvive() {
        for (Component type : List.of(Component.FLOAT16, Component.FLOAT64)) {
            double lowest = type == Component.FLOAT16 ? -65_504 : -Double.MAX_VALUE;
            double[] values = {lowest, Double.POSITIVE_INFINITY, 1, Double.NaN};
            Image larger = Image.of(new Format(type, 1), 2 * values.length, 1);
            for (int x = 0; x < larger.width(); x++) {
                larger.setDouble(x, 0, values[x / 2]);
            }
            Image half = Pyramid.halve(larger, Size.of(values.length, 1)).run(TestDevices.shared("reference"));
            for (int x = 0; x < values.length; x++) {
                assertThat(half.getDouble(x, 0)).isEqualByComparingTo(values[x]);
            }
        }
    }

    /** A quarter of the numbers are 0, which hides a pixel, and a quarter are the largest. */
    private static Image noise(Header header) {
        Image image = Image.of(header);
        Component type = header.format().component();
        double top = type.isFloat() ? 1000 : type.opaque();
        double[] numbers = new SplittableRandom(1)
                .doubles(4 * header.size().count(), -2 * top, 2 * top)
                .map(number -> number < -top ? 0 : Math.rint(type.isSigned() ? number : Math.abs(number)))
                .map(number -> Math.min(number, top))
                .toArray();
        for (int i = 0; i < numbers.length / 4; i++) {
            image.set(
                    i % image.width(),
                    i / image.width() % image.height(),
                    i / image.width() / image.height(),
                    new Double4(numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2], numbers[4 * i + 3]));
        }
        return image;
    }

    private static void assertIsTheMean(Image larger, Operation half, Device device) {
        Image result = half.run(device);
        for (int z = 0; z < result.depth(); z++) {
            for (int y = 0; y < result.height(); y++) {
                for (int x = 0; x < result.width(); x++) {
                    Double4 mean = mean(larger, x, y, z, larger.depth() > result.depth() ? 2 : 1);
                    assertThat(result.getBits4(x, y, z))
                            .as("(%d, %d, %d) of %s on %s", x, y, z, result, device)
                            .isEqualTo(result.format().encode(mean));
                }
            }
        }
    }

    /** The sums are exact, since the numbers are whole. */
    private static Double4 mean(Image image, int x, int y, int z, int slices) {
        int opacity = image.header().alpha() == Alpha.STRAIGHT ? image.format().channels() - 1 : -1;
        double[] mean = new double[4];
        for (int channel = 0; channel < image.format().channels(); channel++) {
            double sum = 0;
            double weights = 0;
            for (int corner = 0; corner < 4 * slices; corner++) {
                Double4 pixel = image.getDouble4(
                        Math.min(2 * x + corner % 2, image.width() - 1),
                        Math.min(2 * y + corner / 2 % 2, image.height() - 1),
                        Math.min(slices * z + corner / 4, image.depth() - 1));
                double weight = opacity < 0 || channel == opacity ? 1 : pixel.get(opacity);
                sum += weight * pixel.get(channel);
                weights += weight;
            }
            mean[channel] = weights == 0 ? 0 : sum / weights;
        }
        return new Double4(mean[0], mean[1], mean[2], mean[3]);
    }

    private static boolean hasDoubles(Operation operation) {
        return Launch.of(operation.into(operation.newImage())).stream().anyMatch(launch -> {
            Program program = CompiledKernel.of("pyramid", launch, (_, _) -> true, Pipeline.CUDA)
                    .program();
            return Statement.all(program.body())
                    .flatMap(statement -> statement.operands().stream())
                    .anyMatch(value -> value.type() == Type.DOUBLE);
        });
    }
}
