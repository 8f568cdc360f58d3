package dev.texel.cli;

import dev.texel.device.Device;
import dev.texel.io.FileOptions;
import dev.texel.kernel.Graph;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** What a command works with, from any thread. The device opens in the background, while the first file is read. */
final class Session implements AutoCloseable {
    private final Terminal terminal;
    private final Checks checks;
    private final FileOptions files;
    private final CompletableFuture<Device> opening;
    private final Set<String> printed = ConcurrentHashMap.newKeySet();

    Session(Terminal terminal, DeviceOptions device, Checks checks, FileOptions files) {
        this.terminal = terminal;
        this.checks = checks;
        this.files = files;
        this.opening = CompletableFuture.supplyAsync(() -> device.open(terminal), Thread.ofPlatform()::start);
    }

    Terminal terminal() {
        return terminal;
    }

    FileOptions files() {
        return files;
    }

    /** Waits for the device, and throws the reason if it did not open. */
    Device device() {
        return Workers.await(opening);
    }

    /** Begins the work for one result. */
    Computation compute() {
        return new Computation(this, checks);
    }

    /** Prints a graph's code, unless an earlier one had the same. */
    void print(Graph graph) {
        String source = device().source(graph);
        if (printed.add(source)) {
            terminal.say(source);
        }
    }

    @Override
    public void close() {
        opening.handle((device, _) -> Optional.ofNullable(device)).join().ifPresent(Device::close);
    }
}
