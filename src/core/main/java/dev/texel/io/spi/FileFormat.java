package dev.texel.io.spi;

import java.io.IOException;
import java.util.List;

/** A kind of image file. An implementation has no state, and loads its codec only to read or write. */
public interface FileFormat {
    /** Returns what messages call it. */
    String name();

    /** Returns the endings of its files' names, in lower case and without the first dot. The usual one is first. */
    List<String> extensions();

    /** Tells whether a file's first bytes are those of this format. */
    boolean recognizes(InputFile input) throws IOException;

    /** Reads the header of a file that this format recognizes, and none of its pixels. */
    Decoder open(InputFile input) throws IOException;

    /**
     * Tells whether its files are for looking at, as photographs are. What such a file cannot say of its numbers, such
     * as another white, is applied to them instead, so that the picture looks the same.
     */
    default boolean isForViewing() {
        return false;
    }
}
