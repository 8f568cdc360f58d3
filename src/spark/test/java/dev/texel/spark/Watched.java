package dev.texel.spark;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Source;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A source that calls a test back before each read. Processes tell each other of events through files in a folder. */
record Watched(Source source, Watcher watcher) implements Source {
    interface Watcher extends Serializable {
        void beforeRead(int frame) throws IOException;
    }

    @Override
    public Header header() {
        return source.header();
    }

    @Override
    public void read(int frame, Region region, Image target) {
        try {
            watcher.beforeRead(frame);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        source.read(frame, region, target);
    }

    static void note(Path log, String event) throws IOException {
        Files.createFile(log.resolve(event + "_" + ProcessHandle.current().pid() + "_" + UUID.randomUUID()));
    }

    /** Returns the process of each time that an event was noted. */
    static List<Long> processes(Path log, String event) {
        try (Stream<Path> files = Files.list(log)) {
            return files.map(file -> file.getFileName().toString().split("_", -1))
                    .filter(words -> words[0].equals(event))
                    .map(words -> Long.valueOf(words[1]))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Notes a read, and waits until a second process has come to one, so that neither can do all of the work. */
    static void meet(Path log) throws IOException {
        note(log, "read");
        await(() -> processes(log, "read").stream().distinct().count() > 1);
    }

    static void await(BooleanSupplier condition) {
        Instant end = Instant.now().plus(Duration.ofMinutes(3));
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(end)) {
                throw new IllegalStateException("what the test waits for does not happen");
            }
            LockSupport.parkNanos(20_000_000);
        }
    }
}
