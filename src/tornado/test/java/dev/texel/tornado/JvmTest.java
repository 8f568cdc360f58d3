package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.ops.Axis;
import dev.texel.ops.Warp;
import java.util.List;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid2D;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.images.ImageByte3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.vectors.Byte3;
import uk.ac.manchester.tornado.api.types.vectors.Float3;

/** What works with TornadoVM's API alone, and no device. */
class JvmTest {
    @Test
    void runsBothKindsOfTaskInOrder() {
        ImageFloat in = new ImageFloat(3, 1, FloatArray.fromElements(0, 4, 8));
        ImageFloat between = new ImageFloat(3, 1);
        ImageFloat out = new ImageFloat(3, 1);
        new TextureTaskGraph("s")
                .task("twice", Rig::twice, in, between)
                .textureTask("shift", Rig::shift, between, Rig.LINEAR, out, 0.25f)
                .task("increment", Rig::increment, out)
                .runOnJvm();
        assertThat(Rig.pixels(out)).containsExactly(3, 11, 17);
    }

    @Test
    void aFetchSeesEachWriteOfTheHosts() {
        ImageByte3 image = new ImageByte3(2, 1);
        assertThat(Tex.sample(image, Rig.POINT, 1.5f, 0.5f).getZ()).isZero();
        image.set(1, 0, new Byte3((byte) 0, (byte) 51, (byte) 255));
        Float3 texel = Tex.sample(image, Rig.POINT, 1.5f, 0.5f);
        assertThat(List.of(texel.getX(), texel.getY(), texel.getZ())).containsExactly(0f, 0.2f, 1f);
    }

    @Test
    void aContextTakesEachIndexOfItsGrid() {
        IntArray out = new IntArray(6);
        TextureTaskGraph graph = new TextureTaskGraph("s").textureTask("number", Rig::number, new KernelContext(), out);
        assertThatThrownBy(graph::runOnJvm).hasMessageContaining("add one named \"s.number\"");
        graph.withGridScheduler(new GridScheduler("s.number", new WorkerGrid2D(3, 2)))
                .runOnJvm();
        assertThat(out.toHeapArray()).containsExactly(0, 1, 2, 10, 11, 12);
    }

    @Test
    void anOperationReadsAndWritesThreeChannels() {
        ImageFloat3 in = new ImageFloat3(2, 1, FloatArray.fromElements(1, 2, 3, 4, 5, 6));
        ImageFloat3 out = new ImageFloat3(2, 1);
        new TextureTaskGraph("s")
                .operation("flip", data -> Warp.flip(data.of(in), Axis.X).into(data.of(out)))
                .runOnJvm();
        assertThat(out.getArray().toHeapArray()).containsExactly(4, 5, 6, 1, 2, 3);
    }

    @Test
    void nothingRunsIfATaskHasNoGrid() {
        ImageFloat image = new ImageFloat(1, 1);
        TextureTaskGraph graph = new TextureTaskGraph("s")
                .task("increment", Rig::increment, image)
                .task("number", Rig::number, new KernelContext(), new IntArray(1));
        assertThatThrownBy(graph::runOnJvm).hasMessageContaining("has no grid");
        assertThat(image.get(0, 0)).isZero();
    }

    @Test
    void badGraphsAreRefused() {
        TextureTaskGraph graph = new TextureTaskGraph("s").task("one", Rig::increment, Rig.image(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> graph.task("one", Rig::increment, Rig.image(1)))
                .withMessageContaining("already");
        assertThatIllegalArgumentException().isThrownBy(() -> graph.verify(-1)).withMessageContaining("not -1.0");
    }

    @Test
    void theSelfTestNamesWhatFailed() {
        assertThatThrownBy(() -> SelfTest.assume("buffers end with numbers", () -> false))
                .hasMessageContaining("assumes of TornadoVM that buffers end with numbers");
        assertThatThrownBy(() -> Reflection.field(KernelContext.class, "absent"))
                .hasMessageContaining("it has KernelContext.absent");
    }

    @Test
    void aSnapshotWithoutTornadoSaysWhatToDo() {
        assumeTrue(!Rig.isTornadoRunning(), "TornadoVM is running");
        assertThatThrownBy(new TextureTaskGraph("s")::snapshot).hasMessageContaining("tornado command");
    }
}
