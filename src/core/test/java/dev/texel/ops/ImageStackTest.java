package dev.texel.ops;

import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.row;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.ops.TestImages.Field;
import dev.texel.testing.OnEveryDevice;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImageStackTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8, 9, 16, 30})
    void addsInOrderInDoublePrecision(int count) {
        Size size = Size.of(4, 3, 2);
        for (Format format : List.of(Format.RGB8, Format.FLOAT, new Format(Component.FLOAT64, 2))) {
            List<Image> images = IntStream.range(0, count)
                    .mapToObj(seed -> noise(format, size, seed))
                    .toList();
            Field<Double4> sum = (x, y, z) ->
                    images.stream().map(image -> image.getDouble4(x, y, z)).reduce(Double4.ZERO, Double4::plus);
            assertSameBits(run(ImageStack.sum(images)), image(format, size, sum::at), "sum");
            Image mean = image(format, size, (x, y, z) -> {
                Double4 total = sum.at(x, y, z);
                return new Double4(total.x() / count, total.y() / count, total.z() / count, 0);
            });
            assertSameBits(run(ImageStack.mean(images)), mean, "mean");
        }
    }

    @OnEveryDevice
    void manySourcesAreReadInBatchesAndEachOnce(Device device) {
        List<Image> images = IntStream.range(0, 100)
                .mapToObj(seed -> noise(Format.FLOAT, Size.of(12, 10), seed))
                .toList();
        AtomicInteger reads = new AtomicInteger();
        record Counted(Image image, AtomicInteger reads) implements Source {
            @Override
            public Header header() {
                return image.header();
            }

            @Override
            public Size blockSize() {
                return image.size();
            }

            @Override
            public void read(int frame, Region region, Image target) {
                reads.incrementAndGet();
                image.read(frame, region, target);
            }
        }
        List<Counted> files =
                images.stream().map(image -> new Counted(image, reads)).toList();

        Image expected = run(ImageStack.mean(images));
        for (int memory : new int[] {3_000, 30_000}) {
            reads.set(0);
            ChunkExecutor executor = ChunkExecutor.on(device).withThreads(2).withMemory(memory);
            assertSameBits(executor.compute(ImageStack.mean(files)), expected, memory);
            assertThat(reads).hasValue(files.size());
        }
    }

    @Test
    void aSumSaturatesUnlessItIsGivenAWiderType() {
        ImageStack sum = ImageStack.sum(List.of(row(Format.GREY8, 200, 1), row(Format.GREY8, 100, 2)));
        assertThat(firstChannel(run(sum))).containsExactly(255, 3);
        assertThat(firstChannel(run(sum.withComponent(Component.UINT16)))).containsExactly(300, 3);
    }

    @Test
    void hiddenColourDoesNotShow() {
        List<Image> images =
                List.of(pixel(new Int4(255, 0, 0, 0)), pixel(new Int4(0, 90, 30, 100)), pixel(new Int4(0, 0, 30, 50)));
        assertThat(run(ImageStack.mean(images).withAlpha(Alpha.STRAIGHT)).getInt4(0, 0))
                .isEqualTo(new Int4(0, 60, 30, 50));
        assertThat(run(ImageStack.sum(images).withAlpha(Alpha.STRAIGHT)).getInt4(0, 0))
                .isEqualTo(new Int4(0, 60, 30, 150));
    }

    @ParameterizedTest
    @EnumSource(names = {"STRAIGHT", "PREMULTIPLIED"})
    void opaquePicturesGiveTheSumOfTheirColoursAndStayOpaque(Alpha alpha) {
        List<Image> images = Collections.nCopies(9, pixel(new Int4(100, 10, 0, 255)));
        assertThat(run(ImageStack.sum(images).withAlpha(alpha).withComponent(Component.UINT16))
                        .getInt4(0, 0))
                .isEqualTo(new Int4(900, 90, 0, 65535));
        assertThat(run(ImageStack.mean(images).withAlpha(alpha).withComponent(Component.FLOAT32))
                        .getDouble4(0, 0))
                .isEqualTo(new Double4(100, 10, 0, 1));
    }

    @Test
    void refusesImagesThatDoNotMatch() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ImageStack.mean(List.of()))
                .withMessageContaining("at least one");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ImageStack.sum(List.of(row(Format.GREY8, 1), row(Format.GREY16, 1))))
                .withMessageContaining("image 2 of the stack is Image[1 x 1, uint16]");
    }

    private static Image pixel(Int4 colour) {
        return image(Format.RGBA8, Size.of(1, 1), (_, _, _) -> colour);
    }
}
