package dev.texel.io;

import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** Opens files for the formats, with the user's options, and reports every failure as a {@link BadFileException}. */
final class FileAccess {
    private FileAccess() {}

    /** Work on a file, which may fail. */
    interface Step<T> {
        T run() throws IOException;
    }

    static <T> T read(Path file, FileOptions options, InputFile.Reader<T> reader) throws BadFileException {
        return naming(file, () -> {
            try (InputFile input = InputFile.open(file, options.settingsFor(file))) {
                return reader.read(input);
            }
        });
    }

    static <T> T naming(Path file, Step<T> step) throws BadFileException {
        try {
            return step.run();
        } catch (IOException e) {
            throw BadFileException.of(file, e);
        } catch (UncheckedIOException e) {
            throw BadFileException.of(file, Objects.requireNonNull(e.getCause()));
        } catch (OutOfMemoryError e) {
            throw new BadFileException(file, "there is not enough memory for its contents: " + e.getMessage())
                    .because(e);
        }
    }

    static void write(Path file, FileOptions options, OutputFile.Writer writer) throws BadFileException {
        try {
            OutputFile.write(file, options.settingsFor(file), writer);
        } catch (IOException e) {
            throw BadFileException.of(file, e);
        }
    }

    static void checkWritable(Path file, FileOptions options) throws BadFileException {
        try {
            OutputFile.check(file, options.settingsFor(file));
        } catch (IOException e) {
            throw BadFileException.of(file, e);
        }
    }

    /** Returns what follows the name's last dot, in lower case. */
    static String extension(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }
}
