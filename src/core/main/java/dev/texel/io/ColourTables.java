package dev.texel.io;

import dev.texel.data.ColourTable;
import dev.texel.io.cube.CubeReader;
import java.nio.file.Path;

/**
 * Reads {@code .cube} colour tables, in the dialects of Adobe and of Resolve.
 *
 * {@snippet :
 * try (ColourTable look = ColourTables.read(Path.of("film.cube"))) {
 *     boolean hasCube = look.cube().isPresent();
 * }
 * }
 */
public final class ColourTables {
    private ColourTables() {}

    /** Returns a file's table. Its values are not clamped. */
    public static ColourTable read(Path file) throws BadFileException {
        return read(file, FileOptions.defaults());
    }

    /** Returns a file's table. Its values are not clamped. */
    public static ColourTable read(Path file, FileOptions options) throws BadFileException {
        return FileAccess.read(file, options, CubeReader::read);
    }
}
