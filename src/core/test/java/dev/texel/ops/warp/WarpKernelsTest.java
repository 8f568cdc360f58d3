package dev.texel.ops.warp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.kernel.launch.Launch;
import dev.texel.ops.Border;
import dev.texel.ops.Camera;
import dev.texel.ops.Resampling;
import dev.texel.ops.Transform;
import dev.texel.ops.Warp;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shapes of code on which the speed of warps depends, on a device with a texture unit. */
class WarpKernelsTest {
    private final Image floats = Image.of(Format.FLOAT, 8192, 8192);
    private final Image colours = Image.of(Format.RGBA8, 8192, 8192);
    private final Image bytes = Image.of(Format.GREY8, 16_384, 16_384);

    @Test
    void aLinearAffineWarpIsAnFmaForEachTermAndOneFetch() {
        for (Warp warp : List.of(
                Warp.rotate(floats, 30), Warp.rotate(colours, 30), Warp.rotate(bytes, 30), Warp.scale(colours, 2))) {
            assertOneFetch(compile(warp), 2 * 2);
        }
        Transform skew = Transform.affine(0.8, 0.5, 0.1, 3, -0.5, 0.8, 0.1, 2, 0.1, 0.1, 0.9, 1);
        assertOneFetch(compile(Warp.transform(Image.of(Format.FLOAT, 512, 512, 512), skew)), 3 * 3);
        assertOneFetch(compile(Warp.remap(colours, floats, Image.like(floats))), 0);
    }

    @Test
    void theCubicFilterOfFloatsIsFourGathersAndBlendsInFloat() {
        Program program = compile(Warp.rotate(floats, 30).withFilter(Resampling.CUBIC));
        assertThat(fetches(program)).isEqualTo(4);
        assertThat(values(program)).noneMatch(value -> value.type() == Type.DOUBLE);
    }

    @Test
    void anInterpolationNeitherChecksItsLoadsNorDivides() {
        for (Border border : Border.values()) {
            Program program = compile(
                    Warp.rotate(floats, 30).withFilter(Resampling.PRECISE).withBorder(border));
            assertThat(program.canFail()).isFalse();
            assertThat(applying(Op.REMAINDER, program)).isEmpty();
        }
    }

    @Test
    void anOrdinaryLensNeedsNoDivision() {
        Camera camera = Camera.of(9000, 0, 4096, 0, 9000, 4096, 0, 0, 1).withDistortion(-0.2, 0.05, 0.001, 0.001, 0);
        assertThat(applying(Op.DIVIDE, compile(Warp.undistort(colours, camera))))
                .isEmpty();
    }

    @Test
    void aTileOfATranspositionGathersEachPixelOnce() {
        Program tiled = Pipeline.CUDA.tile(compile(Warp.transpose(bytes)), new Tile(8, 2));
        int forTilesOnTheEdge = 1;
        assertThat(fetches(tiled)).isEqualTo(8 * 2 / 4 + forTilesOnTheEdge);
    }

    private static void assertOneFetch(Program program, int fmas) {
        assertThat(fetches(program)).isEqualTo(1);
        assertThat(applying(Op.FMA, program)).hasSize(fmas);
        assertThat(values(program)).noneMatch(value -> value.type() == Type.DOUBLE);
        assertThat(program.body()).allMatch(statement -> statement.body().isEmpty());
        assertThat(program.canFail()).isFalse();
    }

    private static long fetches(Program program) {
        return values(program)
                .filter(value -> value.expression() instanceof Expression.Fetch)
                .count();
    }

    private static Stream<Value.Temp> applying(Op op, Program program) {
        return values(program)
                .filter(value -> value.expression() instanceof Expression.Apply apply && apply.op() == op);
    }

    private static Stream<Value.Temp> values(Program program) {
        return Statement.all(program.body())
                .flatMap(
                        statement -> statement instanceof Statement.Let(var value) ? Stream.of(value) : Stream.empty());
    }

    private static Program compile(Warp warp) {
        Launch launch = Launch.of(warp.into(warp.newImage())).getFirst();
        return CompiledKernel.of(warp.toString(), launch, (_, _) -> true, Pipeline.CUDA)
                .program();
    }
}
