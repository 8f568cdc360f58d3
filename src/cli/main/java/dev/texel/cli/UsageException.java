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

    /** Makes something of the arguments alone, so that the library's refusal of them is wrong usage. */
    static <T> T check(Supplier<T> making) {
        try {
            return making.get();
        } catch (IllegalArgumentException refusal) {
            throw new UsageException(Failure.explain(refusal));
        }
    }
}
