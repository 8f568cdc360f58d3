package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.conformance.RecordingTest;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ConformanceCommandTest {
    private final StringWriter output = new StringWriter();

    @Test
    void endsWithTheTotalAndSucceedsOnlyIfNothingIsWrong(@TempDir Path folder) throws IOException {
        Path good = Files.writeString(folder.resolve("good.txt"), RecordingTest.SMALL);
        Path bad = Files.writeString(folder.resolve("bad.txt"), RecordingTest.SMALL.replace("-> 40000000", "-> 0"));

        assertThat(run(good.toString())).isZero();
        assertThat(output.toString().lines()).last().isEqualTo("2 probes, 0 wrong");

        assertThat(run(good.toString(), bad.toString())).isOne();
        assertThat(output.toString().lines()).last().isEqualTo("4 probes, 1 wrong");
        assertThat(output.toString()).contains(bad + ":25: case ramp");
    }

    @Test
    void aMissingFileFailsByName(@TempDir Path folder) {
        assertThat(run(folder.resolve("absent.txt").toString())).isOne();
        assertThat(output.toString()).contains("absent.txt does not exist").doesNotContain("probes");
    }

    private int run(String... files) {
        PrintWriter both = new PrintWriter(output, true);
        String[] args = new String[files.length + 1];
        args[0] = "--device=reference";
        System.arraycopy(files, 0, args, 1, files.length);
        return CommandLine.populateCommand(new ConformanceCommand(), args)
                .execute(new Terminal(both, both, Terminal.Audience.LOG));
    }
}
