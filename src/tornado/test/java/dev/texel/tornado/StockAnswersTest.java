package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.data.Bytes;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.HalfFloat;
import uk.ac.manchester.tornado.api.types.arrays.BFloat16Array;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.CharArray;
import uk.ac.manchester.tornado.api.types.arrays.FP8Array;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.HalfFloatArray;
import uk.ac.manchester.tornado.api.types.arrays.Int8Array;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;
import uk.ac.manchester.tornado.api.types.collections.VectorDouble2;
import uk.ac.manchester.tornado.api.types.collections.VectorFloat;
import uk.ac.manchester.tornado.api.types.collections.VectorFloat3;
import uk.ac.manchester.tornado.api.types.collections.VectorFloat4;
import uk.ac.manchester.tornado.api.types.collections.VectorHalf;
import uk.ac.manchester.tornado.api.types.collections.VectorInt16;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat8;
import uk.ac.manchester.tornado.api.types.matrix.Matrix2DDouble;
import uk.ac.manchester.tornado.api.types.matrix.Matrix2DFloat;
import uk.ac.manchester.tornado.api.types.matrix.Matrix2DFloat4;
import uk.ac.manchester.tornado.api.types.matrix.Matrix3DLong;
import uk.ac.manchester.tornado.api.types.matrix.Matrix3DShort;
import uk.ac.manchester.tornado.api.types.matrix.Matrix4x4Float;
import uk.ac.manchester.tornado.api.types.vectors.Float4;
import uk.ac.manchester.tornado.api.types.vectors.Float8;

/** A kernel over any of TornadoVM's types gives what TornadoVM's own compiler makes it give. */
class StockAnswersTest {
    @BeforeEach
    void needsTornado() {
        Rig.assumeTornado();
    }

    private static List<Object> oneOfEachLayout() {
        return List.of(
                new CharArray(5),
                new Int8Array(5),
                new ShortArray(5),
                new HalfFloatArray(5),
                new LongArray(5),
                new VectorFloat(5),
                new VectorFloat3(5),
                new VectorHalf(5),
                new VectorInt16(5),
                new VectorDouble2(5),
                new Matrix4x4Float(),
                // TornadoVM prints a smaller one whenever it allocates it, and that throws.
                new Matrix2DFloat4(16, 5),
                new Matrix2DDouble(3, 5),
                new Matrix3DShort(3, 5, 7),
                new Matrix3DLong(3, 5, 7),
                new ImageFloat8(3, 5));
    }

    @Test
    void everyTypeIsFoundOnTheDevice() throws TornadoExecutionPlanException {
        Object[] objects = oneOfEachLayout().toArray();
        TextureTaskGraph graph = Rig.graph().transferToDevice(FIRST_EXECUTION, objects);
        for (Object object : objects) {
            Bytes bytes = Bytes.wrap(SharedData.describe(object).bytes().fill((byte) 1));
            graph.operation(
                    object.getClass().getSimpleName(),
                    _ -> Task.forEach((int) bytes.length(), i -> bytes.set(i, (byte) (bytes.get(i) + i))));
        }
        Rig.execute(graph.transferToHost(EVERY_EXECUTION, objects));
        for (Object object : objects) {
            byte[] bytes = SharedData.describe(object).bytes().toArray(ValueLayout.JAVA_BYTE);
            assertThat(IntStream.range(0, bytes.length))
                    .as("%s", object.getClass())
                    .allMatch(i -> bytes[i] == (byte) (1 + i));
        }
    }

    static void narrowFloats(BFloat16Array wide, FP8Array narrow) {
        for (@Parallel int i = 0; i < wide.getSize(); i++) {
            wide.set(i, (short) (narrow.get(i) + i));
        }
    }

    @Test
    void anArrayThatTheBackendCannotMoveIsRefused() throws TornadoExecutionPlanException {
        BFloat16Array wide = new BFloat16Array(5);
        FP8Array narrow = new FP8Array(5);
        narrow.set(3, (byte) 20);
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, narrow)
                .textureTask("t", StockAnswersTest::narrowFloats, wide, narrow)
                .transferToHost(EVERY_EXECUTION, wide);
        if (Rig.isCuda()) {
            Rig.execute(graph);
            assertThat(wide.get(3)).isEqualTo((short) 23);
        } else {
            assertThatThrownBy(() -> Rig.execute(graph)).hasMessageContaining("cannot put a");
        }
    }

    static void holders(VectorFloat vector, Matrix4x4Float matrix, VectorFloat4 fours, ImageFloat8 eights) {
        for (@Parallel int i = 0; i < 4; i++) {
            float x = vector.get(i) + matrix.get(i, 3 - i);
            vector.set(i, x);
            fours.set(i, Float4.add(fours.get(i), x));
            eights.set(i, 1, Float8.add(eights.get(i, 1), x));
        }
    }

    static void bump(Matrix4x4Float matrix) {
        for (@Parallel int i = 0; i < 16; i++) {
            matrix.set(i, matrix.get(i) + 1);
        }
    }

    /** Runs a graph twice, in which TornadoVM changes the matrix, and returns all the numbers. */
    private static float[][] holdersAfter(boolean stock) throws TornadoExecutionPlanException {
        List<FloatArray> arrays = IntStream.of(4, 16, 16, 64)
                .mapToObj(length -> Rig.fill(new FloatArray(length), length))
                .toList();
        VectorFloat vector = new VectorFloat(arrays.get(0));
        Matrix4x4Float matrix = new Matrix4x4Float(arrays.get(1));
        VectorFloat4 fours = new VectorFloat4(4);
        ImageFloat8 eights = new ImageFloat8(4, 2, arrays.get(3));
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, vector, matrix, fours, eights)
                .task("bump", StockAnswersTest::bump, matrix);
        if (stock) {
            graph.task("t", StockAnswersTest::holders, vector, matrix, fours, eights);
        } else {
            graph.textureTask("t", StockAnswersTest::holders, vector, matrix, fours, eights);
        }
        graph.transferToHost(EVERY_EXECUTION, vector, fours, eights);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
            plan.execute();
        }
        return Stream.of(vector.getArray(), fours.getArray(), eights.getArray())
                .map(FloatArray::toHeapArray)
                .toArray(float[][]::new);
    }

    @Test
    void matricesVectorsAndWideImages() throws TornadoExecutionPlanException {
        assumeFalse(Rig.isCuda(), "TornadoVM's own compiler has no Float8 on its cuda backend");
        assertThat(holdersAfter(false)).isDeepEqualTo(holdersAfter(true));
    }

    static void doubled(VectorFloat in, VectorFloat out) {
        for (@Parallel int i = 0; i < out.size(); i++) {
            out.set(i, 2 * in.get(i));
        }
    }

    /** TornadoVM gives a vector and its array a buffer each, so the transfer would miss what the task uses. */
    @Test
    void aTransferOfTheArrayInThePlaceOfItsVectorIsRefused() {
        VectorFloat in = new VectorFloat(4);
        VectorFloat out = new VectorFloat(4);
        TextureTaskGraph sending = Rig.graph()
                .transferToDevice(EVERY_EXECUTION, in.getArray())
                .textureTask("t", StockAnswersTest::doubled, in, out)
                .transferToHost(EVERY_EXECUTION, out);
        TextureTaskGraph fetching = Rig.graph()
                .transferToDevice(EVERY_EXECUTION, in)
                .textureTask("t", StockAnswersTest::doubled, in, out)
                .transferToHost(EVERY_EXECUTION, out.getArray());
        assertThatThrownBy(() -> Rig.execute(sending)).hasMessageContainingAll("VectorFloat", "share memory");
        assertThatThrownBy(() -> Rig.execute(fetching)).hasMessageContainingAll("VectorFloat", "share memory");
    }

    static void firstOfEachRow(Matrix2DFloat matrix, FloatArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, matrix.row(i).get(0));
        }
    }

    @Test
    void aMethodThatMakesAnArrayIsRefused() {
        TextureTaskGraph graph = Rig.graph()
                .textureTask("t", StockAnswersTest::firstOfEachRow, new Matrix2DFloat(2, 2), new FloatArray(2));
        assertThatThrownBy(graph::snapshot)
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContaining("cannot make one of TornadoVM's arrays");
    }

    static void arrays(ShortArray shorts, CharArray chars, LongArray longs, HalfFloatArray halves, ByteArray bytes) {
        for (@Parallel int i = 0; i < shorts.getSize(); i++) {
            shorts.set(i, (short) (shorts.get(i) / 3 + chars.get(i) / 5));
            chars.set(i, (char) (longs.get(i) >> 7));
            longs.set(i, longs.get(i) * 3);
            HalfFloat old = bytes.getHalfFloat(2 * i);
            bytes.setHalfFloat(2 * i, halves.get(i));
            halves.set(i, old);
        }
    }

    static void fetches(ShortArray shorts, LongArray longs, HalfFloatArray halves, LongArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(
                    i,
                    Tex.fetch(shorts, i)
                            + Tex.fetch(longs, i)
                            + Tex.fetch(halves, i).getHalfFloatValue());
        }
    }

    @Test
    void theOtherArrays() {
        ShortArray shorts = new ShortArray(9);
        CharArray chars = new CharArray(9);
        LongArray longs = new LongArray(9);
        HalfFloatArray halves = new HalfFloatArray(9);
        ByteArray bytes = new ByteArray(18);
        LongArray out = new LongArray(10);
        Stream.of(shorts, chars, longs, halves, bytes).forEach(array -> Rig.scramble(array.getSegment()));
        Rig.graph()
                .textureTask("t", StockAnswersTest::arrays, shorts, chars, longs, halves, bytes)
                .textureTask("u", StockAnswersTest::fetches, shorts, longs, halves, out)
                .transferToHost(EVERY_EXECUTION, shorts, longs, halves, out)
                .verify()
                .requireExact();
        assertThat(out.get(8))
                .isEqualTo(shorts.get(8) + longs.get(8) + halves.get(8).getHalfFloatValue());
        assertThat(out.get(9)).isZero();
    }

    static void throughTheArray(ImageFloat image, ImageFloat4 colours) {
        for (@Parallel int y = 0; y < image.Y(); y++) {
            for (@Parallel int x = 0; x < image.X(); x++) {
                int i = y * image.X() + x;
                image.set(x, y, image.getArray().get(i) + 1);
                image.set(x, y, 2 * image.get(i));
                colours.set(i, Float4.add(colours.get(i), image.getArray().get(i)));
            }
        }
    }

    @Test
    void anImageAndItsArrayAreOneBuffer() throws TornadoExecutionPlanException {
        ImageFloat image = new ImageFloat(2, 2, FloatArray.fromElements(1, 2, 3, 4));
        ImageFloat4 colours = new ImageFloat4(2, 2);
        Rig.execute(Rig.graph()
                .transferToDevice(FIRST_EXECUTION, image, colours)
                .textureTask("t", StockAnswersTest::throughTheArray, image, colours)
                .transferToHost(EVERY_EXECUTION, image, colours));
        assertThat(Rig.pixels(image)).containsExactly(4, 6, 8, 10);
        assertThat(colours.get(1, 1).getW()).isEqualTo(10);
    }
}
