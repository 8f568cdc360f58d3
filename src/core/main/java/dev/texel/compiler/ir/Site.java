package dev.texel.compiler.ir;

import dev.texel.data.memory.Memory;
import dev.texel.kernel.KernelException;
import java.util.List;
import java.util.Set;

/**
 * A place in a kernel's source at which it can fail.
 *
 * @param calls the chain of calls that leads there, innermost first
 * @param message what the user is told, for {@link Kind#THROW}
 */
public record Site(Kind kind, List<StackTraceElement> calls, String message) {
    /** The code that a kernel calls and that its author did not write. */
    private static final List<String> LIBRARY_PREFIXES = List.of(
            "java.",
            "jdk.",
            "dev.texel.data.",
            "dev.texel.texture.",
            "dev.texel.kernel.GridPasses",
            "dev.texel.kernel.Parameter",
            "dev.texel.kernel.WorkItem",
            "dev.texel.kernel.launch.GroupIntrinsics",
            "dev.texel.compiler.library.",
            "dev.texel.device.guest.RaceCheck",
            "dev.texel.device.guest.UnpaddedPixels",
            "dev.texel.device.reference.",
            "dev.texel.tornado.ArrayStandIns",
            "dev.texel.tornado.GridIndex",
            "dev.texel.tornado.JvmContext",
            "dev.texel.tornado.ImageStandIns",
            "dev.texel.tornado.IndexChecks",
            "dev.texel.tornado.SharedData",
            "dev.texel.tornado.Tex",
            "dev.texel.tornado.WatchedAccesses",
            "uk.ac.manchester.tornado.api.");

    /** These compute on the host for a kernel, so the frames beyond them are the launcher's, not the kernel's. */
    private static final Set<String> ON_HOST = Set.of(
            "dev.texel.compiler.capture.HostCall",
            "dev.texel.compiler.front.ParallelCounter",
            "dev.texel.compiler.ir.Evaluator");

    /** Why the kernel fails there. */
    public enum Kind {
        RANGE,
        DIVISION,
        THROW,
        BARRIER
    }

    /** Returns the error for a failure here. The two numbers are those of a failed {@link Expression.InRange}. */
    public KernelException failure(String task, long index, long limit) {
        RuntimeException cause = switch (kind) {
            case RANGE -> Memory.outOfRange(index, limit);
            case DIVISION -> new ArithmeticException("/ by zero");
            case THROW -> new IllegalStateException(message);
            case BARRIER -> new IllegalStateException("not all items of a work-group reach this barrier");
        };
        cause.setStackTrace(calls.toArray(StackTraceElement[]::new));
        return failure(task, cause);
    }

    /** Returns the error for what a kernel threw, with the line of the user's code that is nearest to it. */
    public static KernelException failure(String task, Throwable cause) {
        String where = where(List.of(cause.getStackTrace()));
        String what = cause.getMessage() != null
                ? cause.getMessage()
                : "it threw " + cause.getClass().getSimpleName();
        return new KernelException("task \"%s\" failed%s: %s".formatted(task, where, what), cause);
    }

    /** Returns " at " and the line of the innermost call in the user's code, or an empty string if there is none. */
    public static String where(List<StackTraceElement> calls) {
        return calls.stream()
                .takeWhile(call -> !ON_HOST.contains(call.getClassName()))
                .filter(call -> !isLibrary(call.getClassName()))
                .findFirst()
                .map(call -> " at " + line(call))
                .orElse("");
    }

    /** Tells whether a class is one that kernels call and that their authors did not write. */
    public static boolean isLibrary(String className) {
        return LIBRARY_PREFIXES.stream().anyMatch(className::startsWith);
    }

    /** Returns a call's file and line, or its method where the class was compiled without them. */
    public static String line(StackTraceElement call) {
        return call.getFileName() != null && call.getLineNumber() > 0
                ? call.getFileName() + ":" + call.getLineNumber()
                : call.getClassName() + "." + call.getMethodName();
    }
}
