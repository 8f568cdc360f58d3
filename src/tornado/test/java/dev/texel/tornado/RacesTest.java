package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Size;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.Task;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.matrix.Matrix2DFloat;

/** Races in global memory, which {@code verify} reports whether or not the device's result shows them. */
class RacesTest {

    private static final int COUNT = 16;

    private final IntArray values = new IntArray(COUNT);
    private final IntArray bins = new IntArray(COUNT);
    private final WorkerGrid grid = new WorkerGrid1D(COUNT);

    @BeforeEach
    void needsTornado() {
        Rig.assumeTornado();
    }

    private TextureTaskGraph onGrid() {
        return Rig.graph().withGridScheduler(new GridScheduler("s.t", grid));
    }

    private static void assertRace(TextureTaskGraph graph, String... parts) {
        GraphVerification verification = graph.verify();
        assertThat(verification.isWithinBound()).isFalse();
        assertThat(verification.toString())
                .startsWith("t: different (it has a race at RacesTest.java:")
                .contains(parts);
    }

    static void histogram(IntArray from, IntArray to) {
        for (@Parallel int i = 0; i < from.getSize(); i++) {
            to.set(from.get(i), to.get(from.get(i)) + 1);
        }
    }

    @Test
    void betweenTheIterationsOfEitherKindOfTask() {
        String race = "iteration 1 reads element 0 of the IntArray, which another index writes";
        assertRace(Rig.graph().textureTask("t", RacesTest::histogram, values, bins), race);
        assertRace(Rig.graph().task("t", RacesTest::histogram, values, bins), race);
    }

    static void lastColumnWins(ImageFloat from, Matrix2DFloat to) {
        for (@Parallel int y = 0; y < from.Y(); y++) {
            for (@Parallel int x = 0; x < from.X(); x++) {
                to.set(y, 0, from.get(x, y));
            }
        }
    }

    static void lastIndexWins(long[] to) {
        for (@Parallel int i = 0; i < to.length; i++) {
            to[i / 2] = i;
        }
    }

    @Test
    void inTheTypesThatHoldAnArrayAndInJavasArrays() {
        assertRace(
                Rig.graph().textureTask("t", RacesTest::lastColumnWins, new ImageFloat(3, 2), new Matrix2DFloat(2, 2)),
                "iteration (0, 1) writes element 0 of the Matrix2DFloat");
        assertRace(Rig.graph().task("t", RacesTest::lastIndexWins, new long[4]), "element 0 of the long[]");
    }

    static void halve(Image to) {
        for (@Parallel int x = 0; x < to.width(); x++) {
            to.set(x / 2, 0, x);
        }
    }

    @Test
    void throughViewsAndInTexelsOwnData() {
        assertRace(Rig.graph().textureTask("t", RacesTest::halve, Tex.image(new ImageFloat(4, 1))), "the ImageFloat");
        assertRace(Rig.graph().textureTask("t", RacesTest::halve, Tex.image(new ImageFloat3(4, 1))), "the ImageFloat3");
        assertRace(Rig.graph().textureTask("t", RacesTest::halve, Image.of(Format.FLOAT, 4, 1)), "Texel's own");
        assertRace(
                Rig.graph().operation("t", data -> {
                    Ints to = data.of(bins);
                    return Task.forEach(COUNT, i -> to.set(i / 2, i));
                }),
                "of the IntArray");
    }

    static void count(KernelContext context, IntArray from, IntArray to) {
        int bin = from.get(context.globalIdx);
        to.set(bin, to.get(bin) + 1);
    }

    @Test
    void betweenTheIndicesOfAGrid() {
        assertRace(onGrid().textureTask("t", RacesTest::count, new KernelContext(), values, bins), "another index");
        assertRace(onGrid().task("t", RacesTest::count, new KernelContext(), values, bins), "another index");
    }

    static void addOnceAGroup(KernelContext context, IntArray to) {
        int[] local = context.allocateIntLocalArray(4);
        local[context.localIdx] = 1;
        context.localBarrier();
        if (context.localIdx == 0) {
            to.set(0, to.get(0) + local[3]);
        }
    }

    @Test
    void betweenGroupsAndWithinOne() {
        grid.setLocalWork(4, 1, 1);
        assertRace(
                onGrid().textureTask("t", RacesTest::addOnceAGroup, new KernelContext(), bins), "another work-group");
        assertThatThrownBy(onGrid().textureTask("t", RacesTest::count, new KernelContext(), values, bins)::verify)
                .isInstanceOf(KernelException.class)
                .hasMessageContainingAll(
                        "RacesTest.java", "item 1 reads element 0 of the IntArray, which item 0 writes");
    }

    static void lastItemWins(KernelContext context, IntArray to) {
        int[] local = context.allocateIntLocalArray(4);
        local[context.localIdx] = context.localIdx;
        to.set(context.groupIdx + 1, local[context.localIdx]);
    }

    @Test
    void theJvmDoesNotBlameALocalArrayForARaceInAGlobalOne() {
        grid.setLocalWork(4, 1, 1);
        assertThatThrownBy(onGrid().textureTask("t", RacesTest::lastItemWins, new KernelContext(), bins)::runOnJvm)
                .hasMessageContaining("it has a race: element 1 of the IntArray depends on the order")
                .hasMessageNotContaining("local");
    }

    interface Counter {
        void count(IntConsumer bump, int bin);
    }

    static class Once implements Counter {
        @Override
        public void count(IntConsumer bump, int bin) {
            bump.accept(bin);
        }
    }

    static void indirectly(Counter counter, IntArray from, IntArray to) {
        for (@Parallel int i = 0; i < from.getSize(); i++) {
            counter.count(bin -> to.set(bin, to.get(bin) + 1), from.get(i));
        }
    }

    @Test
    void behindAnInterfaceAndALambda() {
        assertRace(Rig.graph().textureTask("t", RacesTest::indirectly, new Once(), values, bins), "of the IntArray");
    }

    static void twoNests(IntArray first, IntArray second) {
        for (@Parallel int i = 0; i < first.getSize(); i++) {
            first.set(i, first.get(i) + i);
        }
        for (@Parallel int i = 0; i < first.getSize(); i++) {
            second.set(i, first.get(i));
        }
    }

    static void ramp(Image to) {
        for (@Parallel int x = 0; x < to.width(); x++) {
            to.set(x, 0, x / 255f);
        }
    }

    static void exchange(KernelContext context, IntArray through, IntArray to) {
        through.set(context.globalIdx, context.globalIdx);
        context.globalBarrier();
        to.set(context.globalIdx, through.get(context.globalIdx ^ 1));
    }

    @Test
    void sharingThatIsNoRace() {
        grid.setLocalWork(4, 1, 1);
        onGrid().task("nests", RacesTest::twoNests, values, bins)
                .textureTask("bytes", RacesTest::ramp, Tex.image(bins, Format.GREY8, Size.of(4 * COUNT, 1)))
                .textureTask("t", RacesTest::exchange, new KernelContext(), values, bins)
                .verify()
                .requireExact();
    }
}
