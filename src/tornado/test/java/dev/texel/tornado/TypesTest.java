package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Reduction;
import dev.texel.kernel.Task;
import dev.texel.ops.Warp;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.tornado.GraphVerification.Outcome;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid3D;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;
import uk.ac.manchester.tornado.api.types.images.ImageByte3;
import uk.ac.manchester.tornado.api.types.images.ImageByte4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.vectors.Byte3;
import uk.ac.manchester.tornado.api.types.vectors.Byte4;
import uk.ac.manchester.tornado.api.types.vectors.Float2;
import uk.ac.manchester.tornado.api.types.vectors.Float3;
import uk.ac.manchester.tornado.api.types.vectors.Float4;
import uk.ac.manchester.tornado.api.types.vectors.Short2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** Every type that a kernel may sample, read and write gives the JVM's bits. */
class TypesTest {
    private static final int WIDTH = 13;
    private static final int HEIGHT = 7;

    @BeforeEach
    void needsTornado() {
        Rig.assumeTornado();
    }

    private static void assertIdentical(TextureTaskGraph graph) {
        assertThat(graph.verify().results()).isNotEmpty().allMatch(result -> result.outcome() == Outcome.IDENTICAL);
    }

    static void floats(ImageFloat3 three, ImageFloat4 four, ImageFloat3 outThree, ImageFloat4 outFour) {
        for (@Parallel int y = 0; y < three.Y(); y++) {
            for (@Parallel int x = 0; x < three.X(); x++) {
                outThree.set(x, y, Float3.add(Tex.sample(three, Rig.LINEAR, x * 1.1f, y * 0.9f), three.get(x, y)));
                outFour.set(x, y, Float4.mult(Tex.sample(four, Rig.LINEAR, x * 0.8f, y * 1.2f), four.get(x, y)));
            }
        }
    }

    @Test
    void imagesOfFloats() {
        ImageFloat3 three = new ImageFloat3(WIDTH, HEIGHT, Rig.fill(new FloatArray(3 * WIDTH * HEIGHT), 1));
        ImageFloat4 four = new ImageFloat4(WIDTH, HEIGHT, Rig.fill(new FloatArray(4 * WIDTH * HEIGHT), 2));
        assertIdentical(
                Rig.graph().textureTask("t", TypesTest::floats, three, four, three.duplicate(), four.duplicate()));
    }

    static void bytes(ImageByte3 three, ImageByte4 four, ImageByte3 outThree, ImageByte4 outFour) {
        for (@Parallel int y = 0; y < three.Y(); y++) {
            for (@Parallel int x = 0; x < three.X(); x++) {
                Float3 a = Tex.sample(three, Rig.LINEAR, x * 1.1f, y * 0.9f);
                Float4 b = Tex.sample(four, Rig.LINEAR, x * 0.8f, y * 1.2f);
                outThree.set(
                        x,
                        y,
                        Byte3.add(new Byte3(toByte(a.getX()), toByte(a.getY()), toByte(a.getZ())), three.get(x, y)));
                outFour.set(
                        x,
                        y,
                        Byte4.add(
                                new Byte4(toByte(b.getX()), toByte(b.getY()), toByte(b.getZ()), toByte(b.getW())),
                                four.get(x, y)));
            }
        }
    }

    private static byte toByte(float scaled) {
        return (byte) (int) (255 * scaled + 0.5f);
    }

    @Test
    void imagesOfBytes() {
        ImageByte3 three = new ImageByte3(WIDTH, HEIGHT);
        ImageByte4 four = new ImageByte4(WIDTH, HEIGHT);
        Rig.scramble(three.getSegment());
        Rig.scramble(four.getSegment());
        assertIdentical(
                Rig.graph().textureTask("t", TypesTest::bytes, three, four, three.duplicate(), four.duplicate()));
    }

    @Test
    void threeChannelsAreSampledInTexelsOwnTasksToo() {
        ImageFloat3 in = new ImageFloat3(2, 1, FloatArray.fromElements(1, 2, 3, 4, 5, 6));
        Floats out = Floats.allocate(2);
        try (Device cpu = Device.open("cpu")) {
            cpu.run(Task.fill(
                    out, x -> Tex.sample(in, Rig.POINT, x + 0.5f, 0.5f).getZ()));
        }
        assertThat(out.toArray()).containsExactly(3, 6);
    }

    static void blur(ImageFloat4 in, ImageFloat4 out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                Sampler sampler = Sampler.linear().withAddress(Address.BORDER);
                Float4 sum = new Float4();
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) {
                        sum = Float4.add(sum, Tex.sample(in, sampler, x + 0.7f * dx, y + 0.7f * dy));
                    }
                }
                out.set(x, y, sum);
            }
        }
    }

    @Test
    void aVectorSumsFetchesThroughASamplerMadeInTheKernel() {
        ImageFloat4 in = new ImageFloat4(WIDTH, HEIGHT, Rig.fill(new FloatArray(4 * WIDTH * HEIGHT), 2));
        assertIdentical(Rig.graph().textureTask("t", TypesTest::blur, in, new ImageFloat4(WIDTH, HEIGHT)));
    }

    static void voxels(VolumeShort2 in, VolumeShort2 out) {
        for (@Parallel int z = 0; z < in.Z(); z++) {
            for (@Parallel int y = 0; y < in.Y(); y++) {
                for (@Parallel int x = 0; x < in.X(); x++) {
                    Float2 voxel = Tex.sample(in, Rig.LINEAR, x * 1.1f, y * 0.9f, z + 0.3f);
                    out.set(
                            x,
                            y,
                            z,
                            Short2.add(
                                    new Short2((short) (30000 * voxel.getX()), (short) (30000 * voxel.getY())),
                                    in.get(x, y, z)));
                }
            }
        }
    }

    @Test
    void volumes() {
        VolumeShort2 in = new VolumeShort2(WIDTH, HEIGHT, 3);
        Rig.scramble(in.getSegment());
        assertIdentical(Rig.graph().textureTask("t", TypesTest::voxels, in, in.duplicate()));
    }

    static void elements(
            IntArray ints,
            ByteArray bytes,
            DoubleArray doubles,
            IntArray outInts,
            ByteArray outBytes,
            DoubleArray outDoubles) {
        for (@Parallel int i = 0; i < ints.getSize(); i++) {
            outInts.set(i, Tex.fetch(ints, i - 1) + ints.get(i));
            outBytes.set(i, (byte) (Tex.fetch(bytes, i + 1) / 2 + bytes.get(i)));
            outDoubles.set(i, Tex.fetch(doubles, 2 * i) - doubles.get(i));
        }
    }

    @Test
    void arrays() {
        List<TornadoNativeArray> in = List.of(new IntArray(99), new ByteArray(99), new DoubleArray(99));
        in.forEach(array -> Rig.scramble(array.getSegment()));
        assertIdentical(Rig.graph()
                .textureTask(
                        "t",
                        TypesTest::elements,
                        (IntArray) in.get(0),
                        (ByteArray) in.get(1),
                        (DoubleArray) in.get(2),
                        new IntArray(99),
                        new ByteArray(99),
                        new DoubleArray(99)));
    }

    static void maths(ImageFloat in, Float4 weights, ImageFloat out) {
        for (@Parallel int i = 0; i < out.size(); i++) {
            float v = in.get(i);
            Float4 terms = new Float4(
                    TornadoMath.sin(v), TornadoMath.sqrt(v), TornadoMath.fract(v / 7), TornadoMath.log2(v + 1));
            out.set(i, TornadoMath.clamp(Float4.dot(terms, weights), -50f, 50f) + TornadoMath.signum(v - 500));
        }
    }

    @Test
    void tornadosMathsAndVectors() {
        assertIdentical(
                Rig.graph().textureTask("t", TypesTest::maths, Rig.image(1), new Float4(1, -2, 3, 4), Rig.image(2)));
    }

    @Test
    void aContextGivesTheGlobalIndices() throws TornadoExecutionPlanException {
        IntArray out = new IntArray(8);
        Rig.execute(Rig.graph()
                .textureTask("number", Rig::number, new KernelContext(), out)
                .withGridScheduler(new GridScheduler("s.number", new WorkerGrid3D(2, 2, 2)))
                .transferToHost(EVERY_EXECUTION, out));
        assertThat(out.toHeapArray()).containsExactly(0, 1, 10, 11, 100, 101, 110, 111);
    }

    @Test
    void readyOperations() {
        ImageByte3 photo = new ImageByte3(WIDTH, HEIGHT);
        ImageByte3 turned = new ImageByte3(WIDTH, HEIGHT);
        FloatArray total = new FloatArray(1);
        Rig.scramble(photo.getSegment());
        assertIdentical(Rig.graph()
                .operation("turn", data -> Warp.rotate(data.of(photo), 30).into(data.of(turned)))
                .operation("sum", data -> sumOfFirstRow(data.of(turned), data.of(total)))
                .transferToHost(EVERY_EXECUTION, total));
        assertThat(total.get(0)).isPositive();
    }

    private static Task sumOfFirstRow(Image image, Floats total) {
        return Reduction.SUM.into(total, WIDTH, x -> image.get(x, 0));
    }

    static void brighten(ImageFloat4 image) {
        for (@Parallel int y = 0; y < image.Y(); y++) {
            for (@Parallel int x = 0; x < image.X(); x++) {
                image.set(x, y, new Float4(x, y, 1, 2));
            }
        }
    }

    static void firstChannel(ImageFloat4 in, ImageFloat out) {
        for (@Parallel int x = 0; x < out.X(); x++) {
            out.set(x, 0, Tex.sample(in, Rig.POINT, x + 0.5f, 0.5f).getX());
        }
    }

    @Test
    void aVectorStoreOfTornadosCountsAsAWrite() throws TornadoExecutionPlanException {
        ImageFloat4 image = new ImageFloat4(4, 2);
        ImageFloat before = new ImageFloat(4, 1);
        ImageFloat after = new ImageFloat(4, 1);
        Rig.execute(new TextureTaskGraph("s")
                .transferToDevice(FIRST_EXECUTION, image)
                .textureTask("before", TypesTest::firstChannel, image, before)
                .task("brighten", TypesTest::brighten, image)
                .textureTask("after", TypesTest::firstChannel, image, after)
                .transferToHost(EVERY_EXECUTION, before, after));
        assertThat(Rig.pixels(before)).containsExactly(0, 0, 0, 0);
        assertThat(Rig.pixels(after)).containsExactly(0, 1, 2, 3);
    }
}
