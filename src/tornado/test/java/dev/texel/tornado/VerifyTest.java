package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import dev.texel.compiler.library.Replaces;
import dev.texel.compiler.library.Substitutions;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.kernel.Task;
import dev.texel.ops.Warp;
import dev.texel.tornado.GraphVerification.Outcome;
import dev.texel.tornado.GraphVerification.Result;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

class VerifyTest {
    private final ImageFloat in = Rig.image(1);
    private final ImageFloat out = Rig.image(2);

    @BeforeEach
    void needsTornado() {
        Rig.assumeTornado();
    }

    /** A device has its own sine, and fuses the product with the sum. */
    static void wave(ImageFloat image) {
        for (@Parallel int y = 0; y < image.Y(); y++) {
            for (@Parallel int x = 0; x < image.X(); x++) {
                image.set(x, y, TornadoMath.sin(image.get(x, y) * 0.001f) * 0.7f + 0.3f);
            }
        }
    }

    @Test
    void aTextureTaskIsExactAfterOneThatIsNot() {
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(EVERY_EXECUTION, in)
                .task("wave", VerifyTest::wave, in)
                .textureTask("shift", Rig::shift, in, Rig.LINEAR, out, 0.3f)
                .transferToHost(EVERY_EXECUTION, out);
        assertThat(graph.verify().results())
                .extracting(Result::outcome)
                .containsExactly(Outcome.WITHIN_TOLERANCE, Outcome.IDENTICAL);
        assertThat(Rig.pixels(in)).as("what is not transferred back").isEqualTo(Rig.pixels(Rig.image(1)));
        assertThat(out.max()).as("what is").isBetween(0.3f, 1f);

        GraphVerification strict = graph.verify(0);
        assertThat(strict.results()).extracting(Result::outcome).containsExactly(Outcome.DIFFERENT, Outcome.IDENTICAL);
        assertThatThrownBy(strict::requireWithinBound)
                .hasMessageContainingAll("wave: different", "of the ImageFloat is");
    }

    @Test
    void aGraphThatConsumesIsVerifiedAfterThoseThatProduce() {
        ImageFloat between = Rig.image(3);
        TextureTaskGraph first = new TextureTaskGraph("first")
                .transferToDevice(EVERY_EXECUTION, in)
                .task("twice", Rig::twice, in, between)
                .persistOnDevice(between);
        TextureTaskGraph second = new TextureTaskGraph("second")
                .consumeFromDevice("first", between)
                .task("increment", Rig::increment, between);
        TextureTaskGraph last = Rig.graph()
                .consumeFromDevice("second", between)
                .textureTask("shift", Rig::shift, between, Rig.POINT, out, 0f)
                .transferToHost(EVERY_EXECUTION, out);
        assertThatThrownBy(last::verify)
                .hasMessageContainingAll("the ImageFloat that the graph s consumes", "verifyAfter");
        assertThat(Rig.pixels(out)).isEqualTo(Rig.pixels(Rig.image(2)));

        GraphVerification verification = last.verifyAfter(first, second);
        verification.requireExact();
        assertThat(verification.results())
                .extracting(Result::task)
                .containsExactly("first.twice", "second.increment", "shift");
        assertThat(out.get(7, 5)).isEqualTo(2 * in.get(7, 5) + 1);
    }

    @Test
    void aPropertyMakesExactFilteringTheDefault() {
        Properties before = (Properties) System.getProperties().clone();
        System.setProperty("texel.filtering", "EXACT");
        TextureTaskGraph graph = new TextureTaskGraph("s");
        System.setProperties(before);

        graph.transferToDevice(EVERY_EXECUTION, in).textureTask("shift", Rig::shift, in, Rig.LINEAR, out, 0.3f);
        assertThat(graph.verify().results()).extracting(Result::outcome).containsExactly(Outcome.IDENTICAL);
    }

    static void skewed(FloatArray ones, FloatArray sums) {
        for (@Parallel int i = 0; i < sums.getSize(); i++) {
            sums.set(i, Tex.fetch(ones, i) + Skew.value());
        }
    }

    @Test
    void oneWrongBitOfATextureTaskFails() {
        Substitutions.register(Skew.Compiled.class);
        FloatArray ones = FloatArray.fromElements(1, 1);
        GraphVerification verification = Rig.graph()
                .textureTask("skewed", VerifyTest::skewed, ones, new FloatArray(2))
                .verify(1);
        assertThat(verification.isWithinBound()).isFalse();
        assertThat(verification.toString()).contains("element 0 of the FloatArray is 1.0000001, not 1.0");
    }

    static void accumulate(FloatArray ones, Floats own) {
        for (@Parallel int i = 0; i < ones.getSize(); i++) {
            own.set(i, own.get(i) + Tex.fetch(ones, i));
        }
    }

    @Test
    void texelsOwnDataIsComparedToo() {
        Substitutions.register(Skew.Compiled.class);
        FloatArray ones = FloatArray.fromElements(1, 1);
        Floats own = Floats.allocate(2);
        Image turned = Image.of(Format.FLOAT, in.Y(), in.X());
        GraphVerification verification = Rig.graph()
                .textureTask("add", VerifyTest::accumulate, ones, own)
                .operation("turn", data -> Warp.transpose(data.of(in)).into(turned))
                .operation("skewed", _ -> Task.fill(Floats.allocate(3), _ -> 1 + Skew.value()))
                .verify();
        assertThat(verification.toString())
                .contains("add: identical (2 numbers)", "turn: identical (960 numbers)", "skewed: different")
                .contains("is 1.0000001, not 1.0");
        assertThat(own.get(1)).as("after one run").isOne();
    }

    @Test
    void comparingNothingIsNoPass() {
        GraphVerification verification =
                Rig.graph().operation("idle", _ -> Task.forEach(1, _ -> {})).verify();
        assertThat(verification.toString()).isEqualTo("idle: unchecked (it writes nothing)");
        assertThatThrownBy(verification::requireExact).hasMessageContaining("nothing was compared");
    }

    /** Plays a fault of the compiler's: a compiled kernel gets another value than the JVM does. */
    static final class Skew {
        private Skew() {}

        static float value() {
            return 0;
        }

        static final class Compiled {
            private Compiled() {}

            @Replaces(Skew.class)
            static float value() {
                return Math.ulp(1f);
            }
        }
    }

    @Test
    void anOrdinaryTaskWithAContextIsChecked() {
        IntArray numbers = new IntArray(4);
        GraphVerification verification = Rig.graph()
                .task("number", Rig::number, new KernelContext(), numbers)
                .withGridScheduler(new GridScheduler("s.number", new WorkerGrid1D(4)))
                .transferToHost(EVERY_EXECUTION, numbers)
                .verify();
        assertThat(verification.toString()).isEqualTo("number: identical (4 numbers)");
        assertThat(numbers.toHeapArray()).containsExactly(0, 1, 2, 3);
    }
}
