package dev.texel.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** The shapes of code on which speed depends. That the results stay right is for the tests that run on devices. */
class PassesTest {
    @Test
    void checksThatFollowFromTheIndexSpaceAreGone() {
        Floats in = Floats.allocate(60);
        Floats out = Floats.allocate(60);
        Task task = Task.forEach(10, 6, (x, y) -> out.set(y * 10 + x, in.get(y * 10 + Math.max(x - 1, 0))));

        assertThat(compile(task).canFail()).isFalse();
    }

    @Test
    void aCheckThatSomeIndexFailsStays() {
        Floats in = Floats.allocate(60);

        assertThat(compile(Task.fill(Floats.allocate(60), i -> in.get(i + 1))).canFail())
                .isTrue();
    }

    @Test
    void aLoopThatCountsWithinABufferIsNotChecked() {
        assertThat(compile(sumOf(Floats.allocate(500), 0, 500)).canFail()).isFalse();
        assertThat(compile(sumOf(Floats.allocate(500), 0, 501)).canFail()).isTrue();
        assertThat(compile(sumOf(Floats.allocate(500), -1, 500)).canFail()).isTrue();
    }

    @Test
    void anIndexThatABranchHasTestedIsNotChecked() {
        Floats out = Floats.allocate(50);
        IntFunction<Task> within = n -> Task.forEach(64, i -> {
            if (i < n) {
                out.set(i, 1);
            }
        });
        IntFunction<Task> leaving = n -> Task.forEach(8, 8, (x, y) -> {
            if (x >= n || y >= 5) {
                return;
            }
            out.set(y * 11 + x, 1);
        });
        assertThat(compile(within.apply(50)).canFail()).isFalse();
        assertThat(compile(within.apply(51)).canFail()).isTrue();
        assertThat(compile(leaving.apply(6)).canFail()).isFalse();
        assertThat(compile(leaving.apply(7)).canFail()).isTrue();
    }

    @Test
    void aBranchProvesNothingOutsideItself() {
        Floats out = Floats.allocate(50);
        Floats other = Floats.allocate(64);
        Task after = Task.forEach(64, i -> {
            if (i < 50) {
                other.set(i, 1);
            }
            out.set(i, 1);
        });
        Task otherwise = Task.forEach(64, i -> {
            if (i < 50) {
                other.set(i, 1);
            } else {
                out.set(i, 1);
            }
        });
        assertThat(compile(after).canFail()).isTrue();
        assertThat(compile(otherwise).canFail()).isTrue();
    }

    @Test
    void lengthsThatAreCastToIntStillBoundALoop() {
        assertThat(compile(product(Floats.allocate(300 * 200))).canFail()).isFalse();
        assertThat(compile(product(Floats.allocate(300 * 200 - 1))).canFail()).isTrue();
    }

    private static Task product(Floats matrix) {
        Floats vector = Floats.allocate(300);
        Floats out = Floats.allocate(200);
        return Task.fill(out, row -> {
            float sum = 0;
            for (int column = 0; column < (int) vector.length(); column++) {
                sum += matrix.get(column * (int) out.length() + row) * vector.get(column);
            }
            return sum;
        });
    }

    @Test
    void theIndicesOfATileShareALoopThatTheyAllRunAlike() {
        List<Statement> whole = wholeTile(compile(sumOf(Floats.allocate(500), 0, 500)), 4, 1);

        assertThat(Statement.all(whole))
                .filteredOn(Statement.Loop.class::isInstance)
                .hasSize(1);
        assertThat(Statement.all(whole))
                .filteredOn(s -> s instanceof Statement.Let(var temp) && temp.expression() instanceof Expression.Load)
                .hasSize(1);
    }

    @Test
    void smallBranchesAndCountedLoopsLeaveStraightCode() {
        Task task = Task.fill(Floats.allocate(8), i -> {
            float sum = 0;
            for (int tap = 0; tap < 4; tap++) {
                sum += i > tap && i < 6 ? tap : -i;
            }
            return sum;
        });

        assertThat(compile(task).body()).allMatch(statement -> statement.body().isEmpty());
    }

    @Test
    void aTileFetchesFirstAndThenStoresEachRowOnce() {
        Texture2D source = Texture2D.of(Image.of(Format.GREY8, 9, 9), Sampler.linear());
        Program program = compile(Task.fill(Image.of(Format.GREY8, 9, 9), (x, y) -> source.sample(x, y)));

        List<Statement> whole = wholeTile(program, 4, 2);
        List<Statement> beforeStores = whole.stream()
                .takeWhile(statement -> !(statement instanceof Statement.Store))
                .toList();
        assertThat(beforeStores)
                .filteredOn(s -> s instanceof Statement.Let(var temp) && temp.expression() instanceof Expression.Fetch)
                .hasSize(8);
        assertThat(whole.stream()
                        .filter(Statement.Store.class::isInstance)
                        .map(store -> ((Statement.Store) store).values().size()))
                .containsExactly(4, 4);
    }

    @Test
    void indicesOfATileThatDifferInKnownLowBitsShareAFetch() {
        Texture2D source = Texture2D.of(Image.of(Format.FLOAT, 9, 9), Sampler.linear());
        Task task = Task.fill(Image.of(Format.FLOAT, 9, 9), (x, y) -> source.sample(x | 1, y | 2) + (x & 1));

        // Bit 1 of y is not known in a tile of two rows. The fifth fetch is the loop's, for tiles on the edge.
        assertThat(Statement.all(
                        Pipeline.CUDA.tile(compile(task), new Tile(4, 2)).body()))
                .filteredOn(s -> s instanceof Statement.Let(var temp) && temp.expression() instanceof Expression.Fetch)
                .hasSize(2 * 2 + 1);
    }

    @Test
    void aStoreThatALaterLoadMaySeeIsNotPutOff() {
        Floats data = Floats.allocate(8);
        Floats out = Floats.allocate(8);
        Program program = compile(Task.forEach(8, i -> {
            data.set(i, i);
            out.set(i, data.get(i));
        }));

        assertThat(program.body()
                        .subList(WideStores.tailOf(program), program.body().size()))
                .filteredOn(Statement.Store.class::isInstance)
                .hasSize(1);
    }

    private static Task sumOf(Floats terms, int first, int end) {
        return Task.fill(Floats.allocate(8), i -> {
            float sum = 0;
            for (int term = first; term < end; term++) {
                sum += terms.get(term) * i;
            }
            return sum;
        });
    }

    private static List<Statement> wholeTile(Program program, int width, int height) {
        return Statement.all(
                        Pipeline.CUDA.tile(program, new Tile(width, height)).body())
                .filter(Statement.If.class::isInstance)
                .findFirst()
                .orElseThrow()
                .body();
    }

    private static Program compile(Task task) {
        return CompiledKernel.of(task.name(), Launch.of(task).getFirst(), (_, _) -> true, Pipeline.CUDA)
                .program();
    }
}
