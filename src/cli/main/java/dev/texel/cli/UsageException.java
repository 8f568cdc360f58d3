package dev.texel.cli;

import java.io.Serial;
import java.util.function.Supplier;

/** The arguments are wrong, whatever the files hold. */
final class UsageException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new UsageException(otherwise);
        }
    }

    /** Builds a value from the arguments alone, and reports the library's refusal of them as wrong usage. */
    static <T> T check(Supplier<T> factory) {
        try {
            return factory.get();
        } catch (IllegalArgumentException refusal) {
            throw new UsageException(CommandFailedException.explain(refusal));
        }
    }
}
