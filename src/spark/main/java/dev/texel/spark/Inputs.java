package dev.texel.spark;

import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Holds what a {@link Recipe} opens, and closes it when the job ends.
 *
 * {@snippet :
 * Path slices = Path.of("slices");
 * Recipe stack = inputs -> inputs.keep(Images.openSequence(slices, FileOptions.defaults().withWarnings(inputs::warn)));
 * }
 */
public final class Inputs {
    static final System.Logger LOG = System.getLogger("dev.texel.spark");

    final FileStamps stamps = new FileStamps();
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
        stamps.add(file);
        return keep(Images.open(file, options.withWarnings(this::warn)));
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
