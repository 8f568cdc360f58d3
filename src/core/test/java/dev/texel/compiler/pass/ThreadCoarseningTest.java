package dev.texel.compiler.pass;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.texel.compiler.ir.Tile;
import dev.texel.data.Component;
import dev.texel.data.Data;
import dev.texel.data.Double4;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.memory.Memory;
import dev.texel.device.cpu.Interpreter;
import dev.texel.kernel.Parallel;
import dev.texel.kernel.Reduction;
import dev.texel.kernel.Task;
import dev.texel.ops.Warp;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Only a GPU runs tiled programs, so here they are interpreted, and compared with the kernel's own bytecode. */
class ThreadCoarseningTest {
    /** Odd, and longer than any tile, so that each shape has whole tiles and tiles on both edges. */
    private static final int WIDTH = 19;

    private static final int HEIGHT = 7;
    private static final List<Tile> TILES =
            List.of(Tile.ONE, new Tile(1, 2), new Tile(4, 4), new Tile(16, 1), new Tile(2, 1, 2));

    @ParameterizedTest
    @EnumSource(Component.class)
    void storesOfEveryFormatAreJoined(Component component) {
        for (int channels = 1; channels <= 4; channels++) {
            assertAsOnTheJvm(
                    Image.of(new Format(component, channels), WIDTH, HEIGHT, 3),
                    out -> Task.fill4(out, (x, y, z) -> new Double4(x + WIDTH * y, y - x, z + 1, x * y)));
        }
    }

    @ParameterizedTest
    @MethodSource
    void kernels(Function<Image, Task> kernel) {
        assertAsOnTheJvm(Image.of(Format.RGBA8, WIDTH, HEIGHT), kernel);
    }

    static Stream<Named<Function<Image, Task>>> kernels() {
        Image source = scrambled(Image.of(Format.RGBA8, WIDTH, HEIGHT));
        Image upright = scrambled(Image.of(Format.RGBA8, HEIGHT, WIDTH));
        Texture2D texture = Texture2D.of(source, Sampler.linear().withAddress(Address.BORDER));
        Ints steps = Ints.of(3, -1, 0, 2, -4, 1);
        return Stream.of(
                named("a rotation", out -> Warp.rotate(source, 30).into(out)),
                named("a transposition", out -> Warp.transpose(upright).into(out)),
                named(
                        "in place",
                        out -> Task.fill4(out, (x, y) -> out.get4(x, y).times(0.5f))),
                named("mirrored", out -> Task.forEach(WIDTH, HEIGHT, (x, y) -> out.setInt(WIDTH - 1 - x, y, x + y))),
                named("transposed", out -> Task.forEach(HEIGHT, WIDTH, (x, y) -> out.setInt(y, x, 9 * x + y))),
                named("one row", out -> Task.forEach(WIDTH, x -> out.setInt(x, 3, x))),
                named("a diagonal", out -> Task.forEach(HEIGHT, x -> out.setInt(x, x, x))),
                named("parallel loops from 1", out -> Task.parallel(() -> inset(out))),
                named("a store that is read back", out -> Task.forEach(WIDTH, HEIGHT, (x, y) -> storeTwice(out, x, y))),
                named("a store on some paths", out -> Task.forEach(WIDTH, HEIGHT, (x, y) -> storeSome(out, x, y))),
                named("shared and parted loops", out -> Task.fill(out, (x, y) -> march(texture, steps, x, y))));
    }

    @Test
    void atomicAdds() {
        assertAsOnTheJvm(
                Ints.allocate(8), bins -> Task.forEach(WIDTH, HEIGHT, (x, y) -> bins.atomicAdd((x * y) & 7, x - y)));
    }

    @Test
    void anIndexOfLongs() {
        assertAsOnTheJvm(Ints.allocate(WIDTH), out -> Task.forEachLong(WIDTH, i -> out.set(i, (int) (i | 2))));
    }

    @Test
    void thePassesOfAReduction() {
        assertAsOnTheJvm(Floats.allocate(1), sum -> Reduction.SUM.into(sum, 1001, i -> 1f / (i + 1)));
    }

    private static void inset(Image out) {
        for (@Parallel int y = 1; y < out.height(); y += 2) {
            for (@Parallel int x = 1; x < out.width(); x++) {
                out.setInt(x, y, x * y);
            }
        }
    }

    private static void storeTwice(Image out, int x, int y) {
        out.setInt(x, y, x);
        out.setInt(x, y, out.getInt(x, y) + y);
    }

    private static void storeSome(Image out, int x, int y) {
        if ((x & 1) != 0 && y != 2) {
            out.setInt(x, y, x);
        }
    }

    private static float march(Texture2D texture, Ints steps, int x, int y) {
        float sum = 0;
        for (int i = 0; i < steps.length(); i++) {
            int step = steps.get(i);
            if (step == 0) {
                continue;
            }
            for (int j = 0; j < (x & 3); j++) {
                sum += 0.05f * texture.sample(x + 0.3f * step * j, y + 0.5f);
            }
        }
        return sum;
    }

    /** The output starts as noise, so a store that is missing shows, as does one too many. */
    private static <D extends Data> void assertAsOnTheJvm(D out, Function<D, Task> kernel) {
        TestDevices.shared("reference").run(kernel.apply(scrambled(out)));
        byte[] expected = contents(out);
        for (Tile tile : TILES) {
            Interpreter.runTiled(kernel.apply(scrambled(out)), tile);
            assertThat(contents(out)).as("%s in tiles of %s", out, tile).isEqualTo(expected);
        }
    }

    private static <D extends Data> D scrambled(D data) {
        byte[] noise = new byte[(int) data.byteSize()];
        new Random(1).nextBytes(noise);
        data.write(bytes -> bytes.copyFrom(MemorySegment.ofArray(noise)));
        return data;
    }

    private static byte[] contents(Data data) {
        return Memory.of(data).residency().forReading().toArray(JAVA_BYTE);
    }
}
