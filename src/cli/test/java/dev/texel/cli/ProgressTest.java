package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final StringWriter err = new StringWriter();
    private final AtomicLong now = new AtomicLong();

    private DoubleConsumer oneFile(Terminal.Audience audience) {
        Terminal terminal = new Terminal(new PrintWriter(Writer.nullWriter()), new PrintWriter(err), audience);
        return new Progress(terminal, 1, now::get).of(0);
    }

    private void at(int seconds, DoubleConsumer file, double fraction) {
        now.set(Duration.ofSeconds(seconds).toNanos());
        file.accept(fraction);
    }

    @Test
    void aPersonSeesTheTimeLeftOnceWorkIsLong() {
        DoubleConsumer file = oneFile(Terminal.Audience.PERSON);
        at(0, file, 0.01);
        assertThat(err.toString()).isEmpty();

        at(10, file, 0.25);
        assertThat(err.toString()).endsWith("-] 25%, 30 s left");
    }

    @Test
    void aLogGetsAPlainLineNowAndThen() {
        DoubleConsumer file = oneFile(Terminal.Audience.LOG);
        for (int seconds = 1; seconds <= 70; seconds++) {
            at(seconds, file, seconds / 240.0);
        }

        assertThat(err.toString().lines())
                .containsExactly("texel: progress: 12%, 4 min left", "texel: progress: 25%, 3 min left");
    }
}
