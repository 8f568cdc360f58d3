package dev.texel.cli;

import java.nio.file.Path;

/** The folder from which relative paths count. A cluster's worker takes the one in which the command was started. */
final class WorkingFolder {
    private static final ScopedValue<Path> FOLDER = ScopedValue.newInstance();

    private WorkingFolder() {}

    static void runIn(Path folder, Runnable command) {
        ScopedValue.where(FOLDER, folder).run(command);
    }

    /** Returns the path that an argument names. Call it on the command's first thread. */
    static Path resolve(String argument) {
        return FOLDER.isBound() ? FOLDER.get().resolve(argument) : Path.of(argument);
    }
}
