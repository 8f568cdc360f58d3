package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.ops.Mipmaps;
import dev.texel.texture.Coordinates;
import dev.texel.texture.Mipmap;
import dev.texel.texture.ReadMode;
import dev.texel.texture.Texture1D;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import dev.texel.texture.TextureCube;
import dev.texel.texture.TextureReference;
import dev.texel.tornado.GraphVerification.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.HalfFloat;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.HalfFloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat8;

/** Any array of TornadoVM's is any of Texel's textures, through a view. */
class ViewsTest {
    private static final Size SIZE = Size.of(6, 4);

    @BeforeEach
    void needsTornado() {
        Rig.assumeTornado();
    }

    private static FloatArray verified(TextureTaskGraph graph, FloatArray out) {
        assertThat(graph.transferToHost(EVERY_EXECUTION, out).verify().results())
                .isNotEmpty()
                .allMatch(result -> result.outcome() == Outcome.IDENTICAL);
        return out;
    }

    static void count(ByteArray bytes) {
        for (@Parallel int i = 0; i < bytes.getSize(); i++) {
            bytes.set(i, (byte) (bytes.get(i) + 10 * i));
        }
    }

    static void read(Texture2D texture, FloatArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            int row = i / texture.width();
            out.set(i, texture.sampleInt(i % texture.width(), row));
        }
    }

    private static Texture2D bytes(ByteArray array, Component component, int channels, Size size) {
        return Texture2D.of(
                Tex.image(array, new Format(component, channels), size), Rig.POINT.withReadMode(ReadMode.ELEMENT));
    }

    @Test
    void severalViewsFollowWhatTornadoWrites() throws TornadoExecutionPlanException {
        ByteArray array = new ByteArray(24);
        FloatArray unsigned = new FloatArray(24);
        FloatArray signed = new FloatArray(24);
        FloatArray reds = new FloatArray(8);
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, array)
                .task("count", ViewsTest::count, array)
                .textureTask("a", ViewsTest::read, bytes(array, Component.UINT8, 1, SIZE), unsigned)
                .textureTask("b", ViewsTest::read, bytes(array, Component.INT8, 1, SIZE), signed)
                .textureTask("c", ViewsTest::read, bytes(array, Component.UINT8, 3, Size.of(4, 2)), reds)
                .transferToHost(EVERY_EXECUTION, unsigned, signed, reds);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            for (int times = 1; times <= 3; times++) {
                plan.execute();
                for (int i = 0; i < 24; i++) {
                    assertThat(unsigned.get(i)).isEqualTo(10 * i * times & 0xff);
                    assertThat(signed.get(i)).isEqualTo((byte) (10 * i * times));
                    assertThat(reds.get(i / 3)).isEqualTo(30 * (i / 3) * times & 0xff);
                }
            }
        }
    }

    static void seven(ShortArray shorts, IntArray ints, LongArray longs, FloatArray floats, DoubleArray doubles) {
        for (@Parallel int i = 0; i < 3; i++) {
            shorts.set(i, (short) 7);
            ints.set(i, 7);
            longs.set(i, 7);
            floats.set(i, 7);
            doubles.set(i, 7);
        }
    }

    static void sevenHalves(HalfFloatArray halves) {
        for (@Parallel int i = 0; i < 3; i++) {
            halves.set(i, new HalfFloat(7f));
        }
    }

    static void total(List<Texture2D> textures, DoubleArray out) {
        for (@Parallel int i = 0; i < 1; i++) {
            double sum = 0;
            for (int j = 0; j < textures.size(); j++) {
                sum += textures.get(j).texelDouble4(0, 0).z();
            }
            out.set(i, sum);
        }
    }

    /** A view of three channels is a copy on every device, so it would be stale if a write went unnoticed. */
    @Test
    void aWriteOfTornadosIsNoticedInEveryTypeOfArray() throws TornadoExecutionPlanException {
        List<Component> components = List.of(
                Component.INT16,
                Component.INT32,
                Component.INT64,
                Component.FLOAT16,
                Component.FLOAT32,
                Component.FLOAT64);
        List<TornadoNativeArray> arrays =
                components.stream().map(it -> arrayOf(it, 3)).toList();
        List<Texture2D> textures = IntStream.range(0, arrays.size())
                .mapToObj(i -> Tex.image(arrays.get(i), new Format(components.get(i), 3), Size.of(1, 1)))
                .map(view -> Texture2D.of(view, Rig.POINT))
                .toList();
        DoubleArray before = new DoubleArray(1);
        DoubleArray after = new DoubleArray(1);
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, arrays.toArray())
                .textureTask("before", ViewsTest::total, textures, before)
                .task(
                        "seven",
                        ViewsTest::seven,
                        (ShortArray) arrays.get(0),
                        (IntArray) arrays.get(1),
                        (LongArray) arrays.get(2),
                        (FloatArray) arrays.get(4),
                        (DoubleArray) arrays.get(5));
        // TornadoVM's OpenCL code needs an extension to store a half float.
        if (Rig.isCuda()) {
            graph.task("halves", ViewsTest::sevenHalves, (HalfFloatArray) arrays.get(3));
        } else {
            graph.textureTask("halves", ViewsTest::sevenHalves, (HalfFloatArray) arrays.get(3));
        }
        Rig.execute(graph.textureTask("after", ViewsTest::total, textures, after)
                .transferToHost(EVERY_EXECUTION, before, after));
        assertThat(new double[] {before.get(0), after.get(0)}).containsExactly(0, 7 * arrays.size());
    }

    @Test
    void eachPlanHasItsOwnBufferBehindAView() throws TornadoExecutionPlanException {
        ByteArray array = new ByteArray(24);
        Texture2D texture = bytes(array, Component.UINT8, 1, SIZE);
        FloatArray out = new FloatArray(24);
        Supplier<TornadoExecutionPlan> planner = () -> new TornadoExecutionPlan(Rig.graph()
                .transferToDevice(FIRST_EXECUTION, array)
                .task("count", ViewsTest::count, array)
                .textureTask("read", ViewsTest::read, texture, out)
                .transferToHost(EVERY_EXECUTION, out)
                .snapshot());
        try (TornadoExecutionPlan one = planner.get();
                TornadoExecutionPlan other = planner.get()) {
            List<Float> seen = new ArrayList<>();
            for (TornadoExecutionPlan plan : List.of(one, one, other, one)) {
                plan.execute();
                seen.add(out.get(1));
            }
            assertThat(seen).containsExactly(10f, 20f, 10f, 30f);
        }
    }

    static void copy(Texture3D from, Image to) {
        for (@Parallel int z = 0; z < to.depth(); z++) {
            for (@Parallel int x = 0; x < to.width(); x++) {
                to.set(x, 0, z, from.texelBits4(x, 0, z));
            }
        }
    }

    private static TornadoNativeArray arrayOf(Component component, int length) {
        return switch (component) {
            case UINT8, INT8 -> new ByteArray(length);
            case UINT16, INT16 -> new ShortArray(length);
            case FLOAT16 -> new HalfFloatArray(length);
            case UINT32, INT32 -> new IntArray(length);
            case INT64 -> new LongArray(length);
            case FLOAT32 -> new FloatArray(length);
            case FLOAT64 -> new DoubleArray(length);
        };
    }

    static Stream<Format> formats() {
        return Boolean.getBoolean("texel.thorough")
                ? Stream.of(Component.values())
                        .flatMap(component -> IntStream.rangeClosed(1, 4).mapToObj(n -> new Format(component, n)))
                : Stream.of(new Format(Component.FLOAT16, 3), new Format(Component.INT64, 2));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void everyFormatIsSampledAndWritten(Format format) {
        Size size = Size.of(5, 1, 3);
        TornadoNativeArray in = arrayOf(format.component(), 15 * format.channels());
        TornadoNativeArray out = arrayOf(format.component(), 15 * format.channels());
        Rig.scramble(in.getSegment());
        Texture3D texture = Texture3D.of(Tex.image(in, format, size), Rig.POINT);
        Rig.graph()
                .textureTask("copy", ViewsTest::copy, texture, Tex.image(out, format, size))
                .transferToHost(EVERY_EXECUTION, out)
                .verify()
                .requireExact();
        assertThat(out.getSegment().mismatch(in.getSegment())).isNegative();
    }

    static void shapes(Texture1D row, Texture2D layers, TextureCube cube, Texture2D picture, FloatArray out) {
        for (@Parallel int i = 0; i < 1; i++) {
            out.set(0, row.sample(2));
            out.set(1, layers.layer(3).sample(1.5f, 0.5f));
            out.set(2, cube.sample(0, 1, 0));
            out.set(3, picture.gather(1, 1, 0).y());
        }
    }

    @Test
    void rowsLayersCubemapsAndGather() {
        FloatArray array = new FloatArray(24);
        IntStream.range(0, 24).forEach(i -> array.set(i, i));
        Image faces = Tex.image(array, Format.FLOAT, Size.of(2, 2, 6));
        FloatArray out = new FloatArray(4);
        TextureTaskGraph graph = Rig.graph()
                .textureTask(
                        "t",
                        ViewsTest::shapes,
                        Texture1D.of(Tex.image(array, Format.FLOAT, Size.of(24)), Rig.LINEAR),
                        Texture2D.layered(faces, Rig.POINT),
                        TextureCube.of(faces, Rig.LINEAR),
                        Texture2D.of(Tex.image(array, Format.FLOAT, SIZE), Rig.POINT),
                        out);
        assertThat(verified(graph, out).toHeapArray()).containsExactly(1.5f, 13, 9.5f, 7);
    }

    static void coarsest(Texture2D texture, FloatArray out) {
        for (@Parallel int i = 0; i < 1; i++) {
            out.set(i, texture.lod(2).sample(0.5f, 0.5f));
        }
    }

    @Test
    void aMipmapFollowsItsFinestLevel() throws TornadoExecutionPlanException {
        ImageFloat picture = new ImageFloat(4, 4);
        picture.set(0, 0, 16);
        Mipmap mipmap = Mipmap.of(Tex.image(picture));
        Texture2D texture = Texture2D.of(mipmap, Rig.POINT.withCoordinates(Coordinates.NORMALIZED));
        FloatArray mean = new FloatArray(1);
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, picture)
                .task("increment", Rig::increment, picture)
                .operation("levels", _ -> Mipmaps.generate(mipmap))
                .textureTask("read", ViewsTest::coarsest, texture, mean)
                .transferToHost(EVERY_EXECUTION, mean);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
            plan.execute();
        }
        assertThat(mean.get(0)).isEqualTo(3);
        assertThat(verified(graph, mean).get(0)).isEqualTo(2);
    }

    static void readBound(TextureReference<Texture2D> reference, FloatArray out) {
        read(reference.get(), out);
    }

    @Test
    void aReferenceIsBoundToAnyArrayThatTheGraphNames() throws TornadoExecutionPlanException {
        Format format = Format.RGB8;
        ByteArray first = new ByteArray(24);
        ByteArray second = new ByteArray(24);
        var reference = TextureReference.of("source", Texture2D.class, format, ReadMode.ELEMENT);
        reference.bind(bytes(first, Component.UINT8, 3, Size.of(4, 2)));
        FloatArray out = new FloatArray(8);
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, first, second)
                .task("count", ViewsTest::count, second)
                .textureTask("read", ViewsTest::readBound, reference, out)
                .transferToHost(EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
            assertThat(out.get(1)).isZero();
            reference.bind(bytes(second, Component.UINT8, 3, Size.of(4, 2)));
            plan.execute();
            assertThat(out.get(1)).isEqualTo(60);
            plan.execute();
            assertThat(out.get(1)).isEqualTo(90);
            reference.bind(bytes(new ByteArray(24), Component.UINT8, 3, Size.of(4, 2)));
            assertThatThrownBy(plan::execute).hasMessageContaining("name that in a transfer");
        }
    }

    @Test
    void aWrappedPartOfAnArrayIsAViewToo() {
        ByteArray array = new ByteArray(32);
        Image part = Image.wrap(Format.GREY8, SIZE, array.getSegment().asSlice(8));
        FloatArray out = new FloatArray(24);
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, array)
                .task("count", ViewsTest::count, array)
                .textureTask(
                        "read", ViewsTest::read, Texture2D.of(part, Rig.POINT.withReadMode(ReadMode.ELEMENT)), out);
        assertThat(verified(graph, out).get(1)).isEqualTo(90);
    }

    @Test
    void aTaskMayNotWriteWhatItSamplesThroughAnotherView() {
        FloatArray array = new FloatArray(24);
        Texture2D texture = Texture2D.of(Tex.image(array, Format.FLOAT, SIZE), Rig.POINT);
        assertThatThrownBy(Rig.graph().textureTask("t", ViewsTest::coarsest, texture, array)::snapshot)
                .hasMessageContaining("also samples");
    }

    @Test
    void aViewMustFitItsArray() {
        assertThatThrownBy(() -> Tex.image(new FloatArray(24), Format.GREY8, SIZE))
                .hasMessage("a FloatArray cannot be viewed as uint8: its numbers are float32");
        assertThatThrownBy(() -> Tex.image(new ByteArray(24), Format.RGB8, SIZE))
                .hasMessage("an image of 6 x 4 needs 72 numbers, but its array holds 24");
        assertThatThrownBy(() -> Tex.image(new ImageFloat8(2, 2))).hasMessageContaining("at most 4 channels");
    }
}
