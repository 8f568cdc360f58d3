package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Ints;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class VerifyingTest {
    /** The ready operations all verify, so this command has a race. */
    static final class Racing extends KernelCommand {
        @Override
        Plan plan(Terminal terminal) {
            return this::run;
        }

        private void run(CommandContext context) {
            Ints cell = Ints.allocate(1);
            context.newRunner().accept(Graph.of(Task.forEach(2, i -> cell.set(0, i))));
        }
    }

    @ParameterizedTest
    @CsvSource({"--exact, 0, ''", "--verify, 1, texel: verification failed"})
    void aFailedVerificationFailsTheCommand(String option, int status, String complaint) {
        StringWriter err = new StringWriter();
        var terminal = new Terminal(new PrintWriter(Writer.nullWriter()), new PrintWriter(err), Terminal.Audience.LOG);
        assertThat(CommandLine.populateCommand(new Racing(), option).execute(terminal))
                .isEqualTo(status);
        assertThat(err.toString()).startsWith(complaint).hasLineCount(status);
    }
}
