package dev.texel.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is checked when tasks and graphs are made. */
class TaskTest {
    @Test
    void aCountCannotBeNegative() {
        List<Runnable> makers = List.of(
                () -> Task.forEach(-1, _ -> {}),
                () -> Task.forEach(2, -1, (_, _) -> {}),
                () -> Task.forEach(0, 2, -1, (_, _, _) -> {}),
                () -> Task.forEachLong(-1, _ -> {}),
                () -> Reduction.SUM.into(Ints.allocate(1), -1, i -> i));

        makers.forEach(maker -> assertThatIllegalArgumentException()
                .isThrownBy(maker::run)
                .withMessage("a task's number of indices cannot be negative: -1"));
    }

    @Test
    void aTargetMustSuitItsKernel() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Task.fill(Image.of(Format.FLOAT, 2, 2, 2), (_, _) -> 0))
                .withMessageContaining("is a volume, so its kernel must take (x, y, z)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Task.fill(Floats.allocate(1L << 31), _ -> 0))
                .withMessageContaining("use Task.forEachLong");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reduction.MAX.into(Floats.allocate(0), 1, _ -> 0))
                .withMessageContaining("must have 1 element, not 0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reduction.SUM.into(Ints.allocate(7), 7, i -> i))
                .withMessageContaining("must have 1 element, not 7");
    }

    @Test
    void tasksAndGraphsAreImmutable() {
        Task task = Task.forEach(1, _ -> {});
        List<Task> tasks = new ArrayList<>(List.of(task, task.named("again")));

        Graph graph = Graph.of(tasks);
        tasks.clear();

        assertThat(graph).hasToString("Graph[forEach, again]");
    }
}
