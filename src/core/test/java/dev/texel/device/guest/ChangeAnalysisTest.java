package dev.texel.device.guest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangeAnalysisTest {
    private final ChangeAnalysis changes = new ChangeAnalysis();

    @Test
    void whatNobodyWritesNeverChanges() {
        int task = changes.addGuest(Set.of("in", "out"), Set.of("out"));
        changes.addWrites(Set.of("other"));
        assertThat(changes.changedBefore(task)).containsExactly("out");
    }

    @Test
    void onlyTheFirstTaskAfterAWriteHearsOfIt() {
        int first = changes.addGuest(Set.of("image"), Set.of());
        changes.addWrites(Set.of("image"));
        int second = changes.addGuest(Set.of("image"), Set.of());
        int third = changes.addGuest(Set.of("image"), Set.of());
        assertThat(changes.changedBefore(first)).isEmpty();
        assertThat(changes.changedBefore(second)).containsExactly("image");
        assertThat(changes.changedBefore(third)).isEmpty();
    }

    @Test
    void aWriteAtTheEndReachesTheNextExecution() {
        int unrelated = changes.addGuest(Set.of("other"), Set.of());
        int reader = changes.addGuest(Set.of("image"), Set.of());
        changes.addWrites(Set.of("image"));
        assertThat(changes.changedBefore(unrelated)).isEmpty();
        assertThat(changes.changedBefore(reader)).containsExactly("image");
    }
}
