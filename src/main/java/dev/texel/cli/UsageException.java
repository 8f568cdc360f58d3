package dev.texel.cli;

import java.io.Serial;

/** The arguments are wrong, whatever the files hold. */
final class UsageException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }
}
