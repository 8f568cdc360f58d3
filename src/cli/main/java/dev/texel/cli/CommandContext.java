package dev.texel.cli;

import dev.texel.data.Header;
import dev.texel.device.Device;
import dev.texel.device.DeviceGroup;
import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.kernel.Graph;
import dev.texel.ops.ChunkExecutor;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What a command works with, from any thread. The device opens in the background, while the first file is read. */
final class CommandContext implements AutoCloseable {
    private final Terminal terminal;
    private final ResultWriter writer;
    private final DeviceOptions choice;
    private final DebugOptions debug;
    private final FileOptions files;
    private final JobDescription job;
    private final Interruption interruption;
    private final CompletableFuture<DeviceGroup> opening;
    private final CompletableFuture<ChunkExecutor> executor;
    private final Set<String> printed = ConcurrentHashMap.newKeySet();
    private final Queue<ImageFile> kept = new ConcurrentLinkedQueue<>();

    CommandContext(
            Terminal terminal,
            ResultWriter writer,
            DeviceOptions choice,
            DebugOptions debug,
            FileOptions files,
            JobDescription job) {
        this.job = job;
        this.terminal = terminal;
        this.writer = writer;
        this.choice = choice;
        this.debug = debug;
        this.files = files;
        this.interruption = new Interruption(terminal);
        this.opening = CompletableFuture.supplyAsync(() -> writer.open(choice, terminal), Thread.ofPlatform()::start);
        this.executor = (choice.isList()
                        ? opening.thenApply(group -> ChunkExecutor.on(group.devices()))
                        : CompletableFuture.completedFuture(ChunkExecutor.on(this::device)))
                .thenApply(ChunkExecutor::keepingMemory);
    }

    Terminal terminal() {
        return terminal;
    }

    ResultWriter writer() {
        return writer;
    }

    FileOptions files() {
        return files;
    }

    /** Returns the options for writing a result of these inputs. A store notes what it is computed from. */
    FileOptions filesFor(Path file, List<Path> inputs) {
        return Images.isStore(file) ? job.applyTo(files, inputs, file) : files;
    }

    /** Waits for the devices, and throws the reason if one did not open. */
    List<Device> devices() {
        return FileThreadPool.await(opening).devices();
    }

    /** Waits for the first device, which is the only one unless a list was given. */
    Device device() {
        return devices().getFirst();
    }

    /** Returns the number of devices, and waits for them only if a list was given. */
    int deviceCount() {
        return choice.isList() ? devices().size() : 1;
    }

    /** Returns the executor from which all others are made, so that each file takes over the memory of an earlier one. */
    ChunkExecutor executor() {
        return FileThreadPool.await(executor);
    }

    /** Returns a runner for the graphs of one result. */
    GraphRunner newRunner() {
        return new GraphRunner(this, debug);
    }

    /** Prints a graph's code, unless an earlier one had the same. */
    void print(Device device, Graph graph) {
        String source = device.source(graph);
        if (printed.add(source)) {
            terminal.say(source);
        }
    }

    /** Opens what all results share, such as a map or a reference, until the command ends. A folder is a sequence. */
    ImageFile openShared(Path file) throws BadFileException {
        return keep(FolderScan.isFolder(file) ? Images.openSequence(file, files) : Images.open(file, files));
    }

    /** Keeps an input open until the command ends, and safe from a result that would destroy a part of it. */
    ImageFile keep(ImageFile file) {
        kept.add(file);
        return file;
    }

    /** Throws if a result must not be written here. */
    void checkOutput(Path file, Header result) throws BadFileException {
        for (ImageFile input : kept) {
            input.checkReplaceableBy(file, result);
        }
        if (choice.isNamed()) {
            var _ = device(); // A result may need no device, but a wrong name must stop it all the same.
        }
        checkInterruption();
    }

    /** Throws if the user has asked the command to stop. */
    void checkInterruption() {
        interruption.check();
    }

    @Override
    public void close() {
        try (interruption) {
            kept.forEach(ImageFile::close);
            opening.handle((group, _) -> Optional.ofNullable(group)).join().ifPresent(DeviceGroup::close);
        }
    }
}
