package dev.texel.cli;

import dev.texel.device.Device;
import dev.texel.io.FileOptions;
import dev.texel.kernel.Graph;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** What a command works with, from any thread. The device opens in the background, while the first file is read. */
final class CommandContext implements AutoCloseable {
    private final Terminal terminal;
    private final DebugOptions debug;
    private final FileOptions files;
    private final CompletableFuture<Device> opening;
    private final Set<String> printed = ConcurrentHashMap.newKeySet();

    CommandContext(Terminal terminal, DeviceOptions device, DebugOptions debug, FileOptions files) {
        this.terminal = terminal;
        this.debug = debug;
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
        return FileThreadPool.await(opening);
    }

    /** Returns a runner for the graphs of one result. */
    GraphRunner newRunner() {
        return new GraphRunner(this, debug);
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
