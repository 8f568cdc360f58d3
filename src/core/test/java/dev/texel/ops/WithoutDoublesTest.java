package dev.texel.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Alpha;
import dev.texel.data.ColourTable;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Mipmap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Most GPUs run doubles at 1/64 of the rate of floats, so operations on types of up to 16 bits do without them. */
class WithoutDoublesTest {
    static final List<Format> FORMATS =
            List.of(Format.RGBA8, new Format(Component.INT16, 1), new Format(Component.INT8, 4));

    private static final Format HALVES = new Format(Component.FLOAT16, 4);

    @ParameterizedTest
    @FieldSource("FORMATS")
    void theseUseNone(Format format) {
        Image picture = picture(format);
        Image volume = volume(format);
        Transform tilt = Transform.affine(0.87, -0.5, 0.1, 4, 0.47, 0.81, -0.34, -2, 0.17, 0.3, 0.94, -3);
        List<Image> frames = Collections.nCopies(9, picture);
        Stream<Operation> operations = Stream.of(
                Warp.rotate(picture, 30),
                Warp.rotate(picture, 30).withBorder(Border.WRAP).withFilter(Resampling.CUBIC),
                Warp.rotate(picture, 30).withFilter(Resampling.NEAREST),
                Warp.transpose(picture),
                Warp.scale(picture, 0.5),
                Warp.scale(picture, 1 / 7.3),
                Warp.resize(picture, Size.of(23, 23)),
                Warp.scale(volume, 0.5),
                Warp.transform(picture, Transform.scaling(0.3, 0.3)),
                Warp.transform(picture, Transform.rotation(10).then(Transform.scaling(0.25, 0.25))),
                Warp.transform(volume, tilt),
                Warp.deskew(volume, 32).toCoverslip(),
                Warp.resample(volume, 1.2, 1.2, 1.2),
                Convolution.gaussian(picture, 2),
                Projection.MAX.along(volume, Axis.Z),
                Projection.MEAN.along(volume, Axis.X),
                ImageStack.mean(frames),
                ImageStack.sum(frames).withAlpha(Alpha.NONE),
                Projection.SUM.along(volume.withHeader(volume.header().withAlpha(Alpha.NONE)), Axis.Y),
                Difference.between(picture, picture).picture(),
                Warp.scale(picture, 1.3),
                Warp.flip(volume, Axis.Z),
                Colours.convert(picture, new Format(format.component(), 2), Scaling.KEEP_WHITE),
                Colours.convert(picture, new Format(Component.FLOAT32, format.channels()), Scaling.KEEP_WHITE));
        assertThat(operations)
                .allSatisfy(
                        operation -> assertThat(doubles(statements(operation))).isEmpty());
        assertThat(doubles(statements(Mipmaps.generate(Mipmap.of(Image.of(format, 6, 5))))))
                .isEmpty();
    }

    @Test
    void norDoesFloat16() {
        Image picture = picture(HALVES);
        List<Image> frames = Collections.nCopies(9, picture);
        Stream<Operation> operations = Stream.of(
                Warp.rotate(picture, 30),
                Warp.transform(picture, Transform.rotation(10).then(Transform.scaling(0.25, 0.25))),
                Warp.scale(picture, 0.5),
                Warp.resize(picture, Size.of(23, 23)),
                Warp.scale(volume(HALVES), 0.5),
                Warp.transform(picture, Transform.scaling(0.3, 0.3)),
                Convolution.gaussian(picture, 2),
                Projection.MAX.along(volume(HALVES), Axis.Z),
                Projection.MEAN.along(picture, Axis.X),
                Projection.SUM.along(Image.of(new Format(Component.FLOAT16, 1), 9, 9), Axis.Y),
                ImageStack.mean(frames),
                ImageStack.sum(frames).withAlpha(Alpha.NONE),
                Colours.convert(picture, new Format(Component.FLOAT16, 1), Scaling.KEEP_WHITE),
                Colours.convert(picture, Format.RGBA8, Scaling.KEEP_WHITE),
                Colours.convert(picture, new Format(Component.UINT16, 4), Scaling.KEEP_WHITE),
                Colours.convert(picture, Format.FLOAT4, Scaling.KEEP_WHITE),
                Colours.convert(picture(Format.FLOAT4), HALVES, Scaling.KEEP_WHITE),
                Colours.convert(picture(new Format(Component.UINT16, 4)), HALVES, Scaling.KEEP_WHITE));
        assertThat(operations)
                .allSatisfy(
                        operation -> assertThat(doubles(statements(operation))).isEmpty());
        assertThat(doubles(statements(Mipmaps.generate(Mipmap.of(Image.of(HALVES, 6, 5))))))
                .isEmpty();
    }

    /** It has another loop for pixels that are huge, or at the horizon. */
    @ParameterizedTest
    @EnumSource(names = {"UINT8", "INT16", "FLOAT16", "INT32"})
    void aPerspectiveThatShrinksHasALoopOfSamplesWithoutThem(Component type) {
        Warp warp =
                Warp.transform(picture(new Format(type, 4)), Transform.perspective(0.2, 0, 0, 0, 0.2, 0, 0.001, 0, 1));
        boolean hasOne = innermostLoops(warp.into(warp.newImage())).stream()
                .anyMatch(loop -> doubles(Statement.all(List.of(loop))).isEmpty());
        assertThat(hasOne).isEqualTo(type.bytes() <= 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"UINT16", "INT16"})
    void norDoesOpacityOf16Bits(Component type) {
        Format format = new Format(type, 4);
        Image picture = picture(format);
        Image unsigned = picture(new Format(Component.UINT16, 4));
        Stream<Operation> operations = Stream.of(
                Warp.rotate(picture, 30),
                Warp.scale(picture, 0.5),
                Projection.MAX.along(volume(format), Axis.Z),
                Projection.MEAN.along(picture, Axis.X),
                ImageStack.mean(Collections.nCopies(9, picture)),
                Colours.over(unsigned, Double4.all(65_535)),
                Colours.withAlpha(Colours.withAlpha(unsigned, Alpha.PREMULTIPLIED), Alpha.STRAIGHT));
        assertThat(operations)
                .allSatisfy(
                        operation -> assertThat(doubles(statements(operation))).isEmpty());
    }

    @ParameterizedTest
    @EnumSource
    void norDoesAColourTable(Interpolation interpolation) {
        ColourTable table = ColourTable.of(ColourTable.Stage.of(Image.of(Format.FLOAT4, 3, 3, 3)));
        assertThat(doubles(statements(Colours.lookUp(picture(Format.RGB8), table, interpolation))))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"UINT16", "FLOAT16"})
    void otherShrinksAndSumsKeepThemOutOfTheirInnermostLoops(Component type) {
        Image picture = picture(new Format(type, 4));
        for (Operation operation : List.of(
                Warp.scale(picture, 0.1),
                Warp.transform(picture, Transform.scaling(1 / Math.PI, 1 / Math.E)),
                Warp.resize(picture, Size.of(2, 2)),
                Projection.SUM.along(picture, Axis.Y),
                Projection.MEAN.along(Image.of(new Format(type, 1), 40_000, 2), Axis.X))) {
            assertNoneInInnermostLoops(operation.into(operation.newImage()));
        }
    }

    @Test
    void soDoMeasurements() {
        Image picture = Image.of(new Format(Component.INT16, 2), 3, 2);
        Device device = TestDevices.shared("reference");
        List<Task> tasks = new ArrayList<>();
        ChunkExecutor executor = ChunkExecutor.on(device::limits, graph -> {
                    tasks.addAll(graph.tasks());
                    graph.tasks().forEach(WithoutDoublesTest::assertNoneInInnermostLoops);
                    device.run(graph);
                })
                .withThreads(1);
        assertThat(ValueRange.of(picture, executor).getFirst().max()).isZero();
        assertThat(Difference.between(picture, picture).summarize(executor).differing())
                .isZero();
        assertThat(tasks).hasSize(2);
    }

    private static List<Statement> innermostLoops(Task task) {
        return statements(Launch.of(task).getFirst())
                .filter(it -> it instanceof Statement.Loop
                        && Statement.all(it.body()).noneMatch(Statement.Loop.class::isInstance))
                .toList();
    }

    private static void assertNoneInInnermostLoops(Task task) {
        List<Statement> innermost = innermostLoops(task);
        assertThat(innermost).as(task.name()).isNotEmpty();
        assertThat(doubles(Statement.all(innermost))).as(task.name()).isEmpty();
    }

    @Test
    void aWiderTypeDoesUseThem() {
        assertThat(doubles(statements(Warp.scale(picture(new Format(Component.INT32, 1)), 0.5))))
                .isNotEmpty();
    }

    private static Image picture(Format format) {
        return Image.of(header(format, Size.of(800, 600)));
    }

    private static Image volume(Format format) {
        return Image.of(header(format, Size.of(20, 30, 40)).withGeometry(Geometry.ofSpacing(1, 1, 2, "um")));
    }

    private static Header header(Format format, Size size) {
        return Header.of(format, size).withAlpha(format.channels() == 4 ? Alpha.STRAIGHT : Alpha.NONE);
    }

    private static Stream<Statement> statements(Operation operation) {
        return statements(operation.into(operation.newImage()));
    }

    private static Stream<Statement> statements(Task task) {
        return Launch.of(task).stream().flatMap(WithoutDoublesTest::statements);
    }

    private static Stream<Statement> statements(Launch launch) {
        Program program = CompiledKernel.of("operation", launch, (_, _) -> true, Pipeline.CUDA)
                .program();
        return Statement.all(program.body());
    }

    private static List<Value> doubles(Stream<Statement> statements) {
        return statements
                .flatMap(statement -> statement.operands().stream())
                .filter(value -> value.type() == Type.DOUBLE)
                .toList();
    }
}
