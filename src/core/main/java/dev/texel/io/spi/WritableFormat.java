package dev.texel.io.spi;

import dev.texel.data.Header;
import dev.texel.data.Metadata;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A kind of image file that can be written too. Each {@code extension} is one of {@link #writtenExtensions}. */
public interface WritableFormat extends FileFormat {
    /** Returns those of its endings under which it is written. */
    default List<String> writtenExtensions() {
        return extensions();
    }

    /** Tells whether a file can hold every pixel of such a dataset, in its type. */
    boolean holds(String extension, Header header);

    /** Returns the parts of this header that a file would keep. Those that the header lacks do not matter. */
    Set<HeaderPart> keeps(String extension, Header header);

    /** Tells whether a file would keep an entry of metadata. */
    default boolean keeps(String extension, Header header, Metadata entry) {
        return false;
    }

    /** Tells whether it has palettes at all, even if it does not keep every one. */
    default boolean hasPalettes() {
        return false;
    }

    /** Throws if a further file that is written beside this one is known to be refused, whatever the dataset. */
    default void checkNeighbours(String extension, Path file, FileSettings settings) throws IOException {}

    /** Writes a dataset that the file {@linkplain #holds holds}. It ignores the parts that it does not keep. */
    void write(String extension, Payload payload, OutputFile output) throws IOException;
}
