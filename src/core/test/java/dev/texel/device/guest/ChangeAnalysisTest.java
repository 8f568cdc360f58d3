package dev.texel.device.guest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangeAnalysisTest {
    private final ChangeAnalysis schedule = new ChangeAnalysis();

    @Test
    void whatNobodyWritesNeverChanges() {
        int task = schedule.addGuest(Set.of("in", "out"), Set.of("out"));
        schedule.addWrites(Set.of("other"));
        assertThat(schedule.changedBefore(task)).containsExactly("out");
    }

    @Test
    void onlyTheFirstTaskAfterAWriteHearsOfIt() {
        int first = schedule.addGuest(Set.of("image"), Set.of());
        schedule.addWrites(Set.of("image"));
        int second = schedule.addGuest(Set.of("image"), Set.of());
        int third = schedule.addGuest(Set.of("image"), Set.of());
        assertThat(schedule.changedBefore(first)).isEmpty();
        assertThat(schedule.changedBefore(second)).containsExactly("image");
        assertThat(schedule.changedBefore(third)).isEmpty();
    }

    @Test
    void aWriteAtTheEndReachesTheNextExecution() {
        int unrelated = schedule.addGuest(Set.of("other"), Set.of());
        int reader = schedule.addGuest(Set.of("image"), Set.of());
        schedule.addWrites(Set.of("image"));
        assertThat(schedule.changedBefore(unrelated)).isEmpty();
        assertThat(schedule.changedBefore(reader)).containsExactly("image");
    }
}
