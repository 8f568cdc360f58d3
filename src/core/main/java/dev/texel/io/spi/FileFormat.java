package dev.texel.io.spi;

import dev.texel.data.Format;
import dev.texel.data.Size;
import java.io.IOException;
import java.util.List;

/** A kind of image file. An implementation has no state, and loads its codec only to read or write. */
public interface FileFormat {
    /** Returns the endings of its files' names, in lower case and without the dot. The usual one is first. */
    List<String> extensions();

    /** Tells whether a file's first bytes are those of this format. */
    boolean recognizes(InputFile input) throws IOException;

    /** Reads a file that this format recognizes. */
    AnnotatedImage read(InputFile input) throws IOException;

    /** Tells whether a file with this ending, which is one of {@link #extensions}, can hold such an image. */
    boolean holds(String extension, Format format, Size size);

    /** Tells whether a file can hold an ICC colour profile. */
    boolean holdsProfile();

    /** Writes an image that the file {@linkplain #holds can hold}. */
    void write(AnnotatedImage picture, OutputFile output) throws IOException;
}
