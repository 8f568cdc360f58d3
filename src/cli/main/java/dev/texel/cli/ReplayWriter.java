package dev.texel.cli;

import dev.texel.data.Source;
import dev.texel.device.DeviceGroup;
import dev.texel.ops.ValueRange;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Runs a command on a thread of its own, and halts it where it would compute a source. Every command closes its inputs
 * as it returns, so it must stay there for as long as they are needed.
 */
final class ReplayWriter implements ResultWriter, Replay.Halted {
    private final Replay replay;
    private final StringWriter complaints = new StringWriter();
    private final CompletableFuture<Optional<Source>> reached = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    ReplayWriter(Replay replay) {
        this.replay = replay;
    }

    Replay.Halted start(Consumer<String> warnings) throws IOException {
        Terminal terminal =
                new Terminal(new PrintWriter(Writer.nullWriter()), new PrintWriter(complaints), Terminal.Audience.LOG);
        terminal.divertWarnings(warnings);
        Thread.ofPlatform().name("texel-replay").daemon().start(() -> runCommand(terminal));
        if (reached.join().isEmpty()) {
            throw new IOException("on a worker: "
                    + complaints
                            .toString()
                            .lines()
                            .filter(line -> line.startsWith("texel: "))
                            .map(line -> line.substring("texel: ".length()))
                            .findFirst()
                            .orElse("the command does not make " + replay.output()));
        }
        return this;
    }

    private void runCommand(Terminal terminal) {
        try {
            WorkingFolder.runIn(
                    replay.folder(),
                    () -> Texel.run(terminal, this, replay.args().toArray(String[]::new)));
        } finally {
            reached.complete(Optional.empty());
            ended.complete(true);
        }
    }

    @Override
    public Optional<Replay> assignment() {
        return Optional.of(replay);
    }

    @Override
    public DeviceGroup open(DeviceOptions choice, Terminal terminal) {
        return DeviceGroup.open("cpu");
    }

    @Override
    public List<ValueRange> measure(Source numbers, Pass pass) {
        if (replay.stop() == Replay.Stop.MEASURING) {
            throw halt(numbers);
        }
        return List.of();
    }

    @Override
    public Written write(Source result, Pass pass) {
        throw halt(result);
    }

    private CancellationException halt(Source source) {
        reached.complete(Optional.of(source));
        released.join();
        return new CancellationException();
    }

    @Override
    public Source source() {
        return reached.join().orElseThrow();
    }

    @Override
    public void close() {
        released.complete(true);
        ended.join();
    }
}
