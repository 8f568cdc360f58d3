package dev.texel.ops;

import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Alpha;
import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.testing.TestDevices;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Budgets, chunk shapes, threads and fusion change no bit of any chain of operations. */
class RandomChainsTest {
    private static final int CHAINS = Boolean.getBoolean("texel.thorough") ? 3000 : 60;

    private final Device reference = TestDevices.shared("reference");

    @Test
    void aChainHasTheBitsOfItsStepsRunOneByOne() {
        for (int seed = 0; seed < CHAINS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Image stepwise = dataset(random);
            Source chain = stepwise;
            List<String> names =
                    new ArrayList<>(List.of("seed " + seed, stepwise.header().toString()));
            for (int steps = 1 + random.nextInt(4); steps > 0; steps--) {
                long choice = random.nextLong();
                chain = step(chain, new SplittableRandom(choice));
                stepwise = run(step(stepwise, new SplittableRandom(choice)));
                names.add(chain.toString());
            }
            Size shape = Size.of(2 + random.nextInt(9), 2 + random.nextInt(9), 1 + random.nextInt(5));
            ChunkExecutor executor = ChunkExecutor.on(reference).withThreads(1 + random.nextInt(3));
            assertThat(chain.header()).isEqualTo(stepwise.header());
            assertSameBits(executor.withChunkSize(shape).compute(chain), stepwise, names);
            assertSameBits(
                    executor.withMemory(stepwise.byteSize() / 2 + 150_000).compute(chain), stepwise, names);
            Operation whole = (Operation) chain;
            Image target = whole.newImage();
            reference.run(whole.into(target));
            assertSameBits(target, stepwise, names);
        }
    }

    @Test
    void everyBudgetGivesTheSameBits() {
        for (Operation operation : Catalogue.onDatasets(Format.FLOAT)) {
            Image whole = run(operation);
            for (long budget : new long[] {9000, 20_000}) {
                assertSameBits(ChunkExecutor.on(reference).withMemory(budget).compute(operation), whole, operation);
            }
        }
    }

    private static Image dataset(SplittableRandom random) {
        Size size = random.nextBoolean() ? Size.of(17, 14) : Size.of(7, 9, 6);
        Header header =
                Header.of(pick(random, TestImages.ALL_FORMATS), size).withGeometry(Geometry.ofSpacing(1, 1, 2, "mm"));
        header = random.nextBoolean()
                ? header
                : header.withLength(Dimension.TIME, 2).withOrder("ZT");
        header = header.format().channels() % 2 == 1 ? header : header.withAlpha(pick(random, List.of(Alpha.values())));
        return noise(header.format(), header.stackedSize(), random.nextLong()).withHeader(header);
    }

    private static Operation step(Source source, SplittableRandom random) {
        Header header = source.header();
        Border border = pick(random, List.of(Border.values()));
        Resampling filter = pick(random, List.of(Resampling.values()).subList(0, 5));
        boolean volume = header.size().dimensions() == 3;
        Warp warp = switch (random.nextInt(11)) {
            case 0 ->
                Warp.scale(source, random.nextDouble(0.3, 1.3)).withFilter(pick(random, List.of(Resampling.values())));
            case 1 -> Warp.rotate(source, random.nextDouble(360)).withFilter(filter);
            case 2 -> Warp.transpose(source);
            case 3 ->
                volume
                        ? Warp.deskew(source, random.nextDouble(20, 160))
                                .toCoverslip()
                                .withFilter(filter)
                                .withSize(Size.of(6, 9, 5))
                        : Warp.transform(
                                        source,
                                        Transform.perspective(
                                                0.7, 0.1, 2, 0, 0.8, 1, 0, random.nextDouble(-0.1, 0.1), 1))
                                .withFilter(filter);
            default -> null;
        };
        if (warp != null) {
            return warp.withBorder(border).withFill(Double4.all(3));
        }
        return switch (random.nextInt(6)) {
            case 0 -> Convolution.gaussian(source, random.nextDouble(0.1, 0.8)).withBorder(border);
            case 1 ->
                pick(random, List.of(Projection.values()))
                        .along(source, volume ? pick(random, List.of(Axis.values())) : Axis.Y);
            case 2 -> Difference.between(source, Warp.flip(source, Axis.X)).picture();
            case 3 ->
                header.has(Dimension.TIME)
                        ? Projection.MEAN.along(source, Dimension.TIME)
                        : Colours.over(source, Double4.all(1));
            default -> Colours.convert(source, pick(random, TestImages.ALL_FORMATS), Scaling.KEEP_WHITE);
        };
    }

    private static <T> T pick(SplittableRandom random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
