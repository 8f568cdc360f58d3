package dev.texel.spark;

import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Holds what a {@link Recipe} opens, and closes it when the job ends.
 *
 * {@snippet :
 * Path slices = Path.of("slices");
 * Recipe stack = inputs -> inputs.keep(Images.openSequence(slices, FileOptions.defaults()));
 * }
 */
public final class Inputs {
    private final Deque<AutoCloseable> kept = new ArrayDeque<>();

    Inputs() {}

    /** Opens a file or a store. */
    public ImageFile open(Path file) throws BadFileException {
        return open(file, FileOptions.defaults());
    }

    /** Opens a file or a store, with options. */
    public ImageFile open(Path file, FileOptions options) throws BadFileException {
        return keep(Images.open(file, options));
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
                System.getLogger("dev.texel.spark").log(System.Logger.Level.WARNING, "cannot close " + resource, e);
            }
        }
    }
}
