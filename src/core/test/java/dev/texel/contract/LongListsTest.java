package dev.texel.contract;

import static dev.texel.contract.Checks.assertFails;
import static dev.texel.contract.Checks.ints;
import static dev.texel.contract.Checks.verify;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Doubles;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.List;
import java.util.stream.IntStream;

/** A kernel indexes captured lists of objects that are as long as the manual allows. */
class LongListsTest {
    private static final int LONGEST = 2048;

    record Item(boolean odd, int whole, long large, float part, double fine) {
        static Item of(int i) {
            return new Item(i % 2 == 1, -i, (long) i << 33, i / 7f, i / 3.0);
        }

        double total() {
            return (odd ? whole : part) + (double) large + fine;
        }
    }

    private static final Item[] CONSTANT =
            IntStream.range(0, 100).mapToObj(Item::of).toArray(Item[]::new);

    @OnEveryDevice
    void recordsOfEveryPrimitive(Device device) {
        List<Item> items = IntStream.range(0, LONGEST).mapToObj(Item::of).toList();
        Doubles out = Doubles.allocate(LONGEST);

        device.run(Task.fill(out, i -> items.get(i).total() - CONSTANT[i % CONSTANT.length].fine()));

        assertThat(out.toArray())
                .containsExactly(IntStream.range(0, LONGEST)
                        .mapToDouble(i -> Item.of(i).total() - i % CONSTANT.length / 3.0)
                        .toArray());
    }

    @OnEveryDevice
    void rowsOfAMatrixAreReadWithNoBranchForEach(Device device) {
        int[][] rows = IntStream.range(0, LONGEST)
                .mapToObj(i -> new int[] {i, 0, 2 * i})
                .toArray(int[][]::new);
        Ints out = Ints.allocate(LONGEST);
        Graph graph = Graph.of(Task.fill(out, i -> rows[i][0] + rows[i][2]));

        device.run(graph);

        assertThat(out.toArray()).isEqualTo(ints(LONGEST, i -> 3 * i));
        assertThat(device.source(graph).lines()).hasSizeLessThan(LONGEST);
    }

    @OnEveryDevice
    void aRowThatIsTooShortFailsOnlyWhereItIsRead(Device device) {
        int[][] rows = {{1, 2}, {3, 4}, {5, 6}};
        Ints two = Ints.allocate(2);
        Ints three = Ints.allocate(3);
        Task all = Task.fill(three, i -> rows[i][1]);
        device.run(all);
        assertThat(three.toArray()).containsExactly(2, 4, 6);

        rows[2] = new int[] {5};

        device.run(Task.fill(two, i -> rows[i][1]));
        assertThat(two.toArray()).containsExactly(2, 4);
        assertFails(device, all).hasCauseInstanceOf(IndexOutOfBoundsException.class);
    }

    @OnEveryDevice
    void filteredTextures(Device device) {
        List<Texture2D> views =
                IntStream.range(0, LONGEST).mapToObj(LongListsTest::view).toList();
        Ints out = Ints.allocate(LONGEST);

        verify(device, Task.fill(out, i -> (int) views.get(i).sample(1, 0.5f)));

        assertThat(out.toArray()).isEqualTo(ints(LONGEST, i -> i));
    }

    /** Returns a texture that has this value midway between its first two texels. */
    private static Texture2D view(int value) {
        Image image = Image.of(Format.FLOAT, 2 + value % 3, 1);
        image.set(1, 0, 2f * value);
        return Texture2D.of(image, Sampler.linear());
    }
}
