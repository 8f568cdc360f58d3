package dev.texel.spark;

import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Holds what a {@link Recipe} opens, and closes it when the job ends. Writing fails if a file or a store that was
 * opened here changes meanwhile, since executors read at different times.
 *
 * {@snippet :
 * Path slices = Path.of("slices");
 * Recipe stack = inputs -> inputs.openSequence(slices, FileOptions.defaults());
 * }
 */
public final class Inputs {
    static final System.Logger LOG = System.getLogger("dev.texel.spark");

    private final Set<Path> opened = ConcurrentHashMap.newKeySet();
    private final Deque<AutoCloseable> kept = new ArrayDeque<>();
    private final Set<String> said = ConcurrentHashMap.newKeySet();
    private final Consumer<String> warnings;

    /** Makes inputs whose warnings are logged. */
    Inputs() {
        this(warning -> LOG.log(Level.WARNING, warning));
    }

    Inputs(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** Opens a file or a store. */
    public ImageFile open(Path file) throws BadFileException {
        return open(file, FileOptions.defaults());
    }

    /** Opens a file or a store, with options. Its warnings go to {@link #warn}, whatever those say. */
    public ImageFile open(Path file, FileOptions options) throws BadFileException {
        return noted(List.of(file), Images.open(file, options.withWarnings(this::warn)));
    }

    /** Opens a folder's numbered files, as {@link Images#openSequence(Path, FileOptions)} does. */
    public ImageFile openSequence(Path folder, FileOptions options) throws BadFileException {
        return noted(Images.slicesIn(folder), Images.openSequence(folder, options.withWarnings(this::warn)));
    }

    private ImageFile noted(List<Path> paths, ImageFile dataset) {
        opened.addAll(paths);
        dataset.otherFiles().stream().filter(Files::exists).forEach(opened::add);
        return keep(dataset);
    }

    /** Returns the files and stores that have been opened. */
    List<Path> paths() {
        return List.copyOf(opened);
    }

    /** Has the driver log a warning once, wherever it arises. */
    public void warn(String warning) {
        if (said.add(warning)) {
            warnings.accept(warning);
        }
    }

    /** Has anything else closed with the inputs, and returns it. */
    public synchronized <T extends AutoCloseable> T keep(T resource) {
        kept.push(resource);
        return resource;
    }

    /** Closes the newest first. The job's outcome is settled by now, so a failure is only logged. */
    synchronized void close() {
        while (!kept.isEmpty()) {
            AutoCloseable resource = kept.pop();
            try {
                resource.close();
            } catch (Exception e) {
                LOG.log(Level.WARNING, "cannot close " + resource, e);
            }
        }
    }
}
