package dev.texel.compiler.capture;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * A method that the host calls for a kernel. Every call passes three arguments, of which the spare ones are dropped, so
 * that it needs no array and allocates nothing.
 */
public final class HostCall {
    private static final int ARGUMENTS = 3;

    private final MethodHandle handle;

    /** Wraps what the method threw, so that a caller that knows the task's name can report it. */
    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(Throwable cause) {
            super(cause);
        }
    }

    HostCall(Method method) {
        try {
            method.setAccessible(true);
            MethodHandle direct = MethodHandles.lookup().unreflect(method);
            int count = direct.type().parameterCount();
            handle = MethodHandles.dropArguments(direct, count, Collections.nCopies(ARGUMENTS - count, Object.class))
                    .asType(MethodType.genericMethodType(ARGUMENTS));
        } catch (IllegalAccessException e) {
            throw new LinkageError(method + " is not accessible", e);
        }
    }

    @Nullable
    Object call(@Nullable Object first, @Nullable Object second, @Nullable Object third) {
        try {
            return (Object) handle.invokeExact(first, second, third);
        } catch (Error e) {
            throw e;
        } catch (Throwable thrown) {
            throw new Failure(thrown);
        }
    }
}
