package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.ops.Axis;
import dev.texel.ops.Warp;
import dev.texel.texture.Texture2D;
import java.util.List;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.WorkerGrid2D;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.images.ImageByte3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.vectors.Byte3;
import uk.ac.manchester.tornado.api.types.vectors.Float3;
import uk.ac.manchester.tornado.api.types.vectors.Float4;
import uk.ac.manchester.tornado.api.types.vectors.Short2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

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

    static void previous(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, in.get(i - 1));
        }
    }

    static void left(ImageFloat in, ImageFloat out) {
        for (@Parallel int x = 0; x < out.X(); x++) {
            out.set(x, 1, in.get(x - 1, 1));
        }
    }

    static void right(KernelContext context, VolumeShort2 volume) {
        volume.set(context.globalIdx + 1, 0, 0, new Short2());
    }

    @Test
    void anIndexThatFailsOnADeviceFailsHere() {
        assertFails(Rig.graph().textureTask("t", JvmTest::previous, new FloatArray(2), new FloatArray(2)), "index -1");
        assertFails(Rig.graph().textureTask("t", JvmTest::left, new ImageFloat(2, 2), new ImageFloat(2, 2)), "x is -1");
        assertFails(
                Rig.graph()
                        .textureTask("t", JvmTest::right, new KernelContext(), new VolumeShort2(2, 2, 2))
                        .withGridScheduler(new GridScheduler("s.t", new WorkerGrid1D(2))),
                "x is 2, outside 0 to 1");
    }

    private static void assertFails(TextureTaskGraph graph, String why) {
        assertThatThrownBy(graph::runOnJvm)
                .isInstanceOf(KernelException.class)
                .hasMessageContainingAll("failed at JvmTest.java", why);
    }

    static void accumulate(ImageFloat4 image, Floats own) {
        for (@Parallel int i = 0; i < image.X() * image.Y(); i++) {
            image.set(i, Float4.add(image.get(i), 1));
            own.set(i, own.get(i) + 1);
        }
    }

    @Test
    void theRunThatChecksIndicesLeavesNoTrace() {
        ImageFloat4 image = new ImageFloat4(1, 2);
        Floats own = Floats.allocate(2);
        Rig.graph().textureTask("t", JvmTest::accumulate, image, own).runOnJvm();
        assertThat(image.getArray().toHeapArray()).containsOnly(1);
        assertThat(own.get(1)).isOne();
    }

    static void print(FloatArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, String.valueOf(i).length());
        }
    }

    @Test
    void whatASnapshotRefusesIsRefusedHere() {
        FloatArray in = new FloatArray(4);
        FloatArray out = new FloatArray(4);
        float[] values = new float[4];
        assertRefused(Rig.graph().textureTask("t", JvmTest::print, out), "JvmTest.java");
        assertRefused(Rig.graph().textureTask("t", RefusalsTest::unmarked, out), "no @Parallel loop");
        assertRefused(Rig.graph().textureTask("t", Rig::reverse, out, out), "also samples");
        assertRefused(Rig.graph().task("t", Rig::reverse, in, out), "add it with textureTask");
        assertRefused(Rig.graph().task("t", RacesTest::halve, Tex.image(Rig.image(1))), "takes Texel's Image");
        assertRefused(
                Rig.graph()
                        .task("count", RefusalsTest::count, values)
                        .textureTask("t", RefusalsTest::copy, values, out),
                "writes on the device");
    }

    private static void assertRefused(TextureTaskGraph graph, String why) {
        assertThatThrownBy(graph::runOnJvm)
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContaining(why);
    }

    @Test
    void aTextureTooWideForAGpuIsRefused() {
        ImageFloat wide = new ImageFloat(131_073, 1);
        assertThatThrownBy(Rig.graph().textureTask("t", Rig::shift, wide, Rig.POINT, Rig.image(1), 0f)::runOnJvm)
                .hasMessageContaining("the width of a 2D texture is 131073");
    }

    @Test
    void aTransferNamesTheArrayAndNotItsView() {
        Image view = Tex.image(Rig.image(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rig.graph().transferToHost(EVERY_EXECUTION, view))
                .withMessageContainingAll("Texel's Image", "name the array");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rig.graph().transferToDevice(EVERY_EXECUTION, Texture2D.of(view, Rig.POINT)))
                .withMessageContaining("Texel's Texture2D");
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
