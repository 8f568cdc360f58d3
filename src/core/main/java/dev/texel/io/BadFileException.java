package dev.texel.io;

import dev.texel.io.spi.FileRefusedException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A file cannot be read or written. The message gives the file, the line if there is one, and the reason.
 *
 * {@snippet :
 * try {
 *     Images.read(Path.of("photo.jpg"));
 * } catch (BadFileException e) {
 *     System.err.println("skipped " + e.file() + ": " + e.reason());
 * }
 * }
 */
public final class BadFileException extends IOException {
    private static final long serialVersionUID = 1;

    /** The path, as text because paths are not serializable. */
    private final String file;

    /** Counted from 1; 0 where there is none. */
    private final long line;

    /** What is wrong. */
    private final String reason;

    BadFileException(Path file, String reason) {
        this(file, 0, reason);
    }

    private BadFileException(Path file, long line, String reason) {
        super(file + (line > 0 ? ", line " + line : "") + ": " + reason);
        this.file = file.toString();
        this.line = line;
        this.reason = reason;
    }

    /** Puts a format's refusal, or the system's failure, in words that name the file. */
    public static BadFileException of(Path file, IOException failure) {
        if (failure instanceof BadFileException named) {
            return named; // an input failed while this file was being written
        }
        if (failure instanceof FileRefusedException refusal) {
            return new BadFileException(file, refusal.line(), String.valueOf(refusal.getMessage()))
                    .because(refusal.getCause());
        }
        String reason = switch (failure) {
            case NoSuchFileException _ -> "there is no such file";
            case AccessDeniedException _ -> "permission is denied";
            case EOFException _ -> "the file is cut off";
            case FileSystemException e -> e.getReason();
            default -> failure.getMessage();
        };
        return new BadFileException(file, Objects.requireNonNullElse(reason, failure.toString())).because(failure);
    }

    BadFileException because(@Nullable Throwable cause) {
        initCause(cause);
        return this;
    }

    /** Returns the file's path, as the caller gave it. */
    public String file() {
        return file;
    }

    /** Returns the line of a text file where the fault is, counted from 1. */
    public OptionalLong line() {
        return line > 0 ? OptionalLong.of(line) : OptionalLong.empty();
    }

    /** Returns what is wrong, without the file and the line. */
    public String reason() {
        return reason;
    }
}
