package dev.texel.device.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeferringExecutorTest {
    @Test
    void holdsJobsUntilEnoughWorkIsDoneAndRunsEachOnce() {
        List<String> ran = new ArrayList<>();
        DeferringExecutor executor = new DeferringExecutor(Runnable::run, 10);

        executor.execute(() -> ran.add("first"));
        executor.noteWork(9);
        executor.execute(() -> ran.add("second"));
        assertThat(ran).isEmpty();

        executor.noteWork(1);
        assertThat(ran).containsExactly("first", "second");

        executor.execute(() -> ran.add("third"));
        assertThat(ran).containsExactly("first", "second", "third");
    }
}
