package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.conformance.RecordingTest;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ConformanceCommandTest extends CommandTest {
    @Test
    void endsWithTheTotalAndSucceedsOnlyIfNothingIsWrong() throws IOException {
        writeText("good.txt", RecordingTest.SMALL);
        writeText("bad.txt", RecordingTest.SMALL.replace("-> 40000000", "-> 0"));

        assertThat(texel("conformance --device reference ~good.txt").succeeded().lines())
                .last()
                .isEqualTo("2 probes, 0 wrong");

        Outcome both = texel("conformance --device reference ~good.txt ~bad.txt");
        assertThat(both.endedWith(1)).contains("does not give the recorded bits");
        assertThat(both.out().lines()).last().isEqualTo("4 probes, 1 wrong");
        assertThat(both.out()).contains("bad.txt:25: case ramp");
    }

    @Test
    void aMissingFileFailsByName() {
        Outcome outcome = texel("conformance --device reference ~absent.txt");
        assertThat(outcome.endedWith(1)).contains("absent.txt does not exist");
        assertThat(outcome.out()).doesNotContain("probes");
    }
}
