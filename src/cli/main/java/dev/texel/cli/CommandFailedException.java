package dev.texel.cli;

import dev.texel.device.DeviceException;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.ops.SolverException;
import java.io.IOException;
import java.io.Serial;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** The command could not do its work, for a reason that the message gives in full. */
final class CommandFailedException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    CommandFailedException(String message) {
        super(message);
    }

    CommandFailedException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Returns why a file or a folder could not be used. Some of the JDK's exceptions have only the path as their message. */
    static String reason(IOException failure) {
        return switch (failure) {
            case AccessDeniedException _ -> "permission is denied";
            case NoSuchFileException _ -> "there is no such file";
            case FileAlreadyExistsException file -> file.getFile() + " is a file";
            case FileSystemException system when system.getReason() != null -> system.getReason();
            default -> String.valueOf(failure.getMessage());
        };
    }

    /** Puts whatever was thrown in words. */
    static String explain(Throwable thrown) {
        String message = String.valueOf(thrown.getMessage());
        return switch (thrown) {
            case CommandFailedException _,
                    IOException _,
                    UncheckedIOException _,
                    IllegalArgumentException _,
                    SolverException _ -> message;
            case DeviceException _, KernelException _, KernelRefusedException _ -> message;
            case OutOfMemoryError _
            when message.contains("heap") -> "Java's heap is full: give it more, as in TEXEL_OPTS=-Xmx16g";
            case OutOfMemoryError _ -> "out of memory: " + message;
            default -> "unexpected " + thrown + " (--stack-trace shows where)";
        };
    }
}
