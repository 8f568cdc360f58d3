package dev.texel.io.spi;

import java.io.IOException;

/**
 * Says why a file cannot be read or written. The caller knows which file it is, and reports this to the user as a
 * {@code BadFileException}.
 */
public final class FileRefusedException extends IOException {
    private static final long serialVersionUID = 1;

    private final long line;

    /** Makes a refusal of the file as a whole. */
    public FileRefusedException(String reason) {
        this(0, reason);
    }

    FileRefusedException(long line, String reason) {
        super(reason);
        this.line = line;
    }

    /** Returns the line of a text file where the fault is, counted from 1, or 0. */
    public long line() {
        return line;
    }

    /** Sets the cause, and returns this exception. */
    public FileRefusedException because(Throwable cause) {
        initCause(cause);
        return this;
    }
}
