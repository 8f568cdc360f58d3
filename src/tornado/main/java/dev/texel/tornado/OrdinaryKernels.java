package dev.texel.tornado;

import dev.texel.kernel.KernelRefusedException;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Reduce;

/** Refuses, in the user's terms, the methods that TornadoVM's compiler would fail on or get wrong. */
final class OrdinaryKernels {
    private OrdinaryKernels() {}

    static void requireNoReduction(String task, Method kernel) {
        if (Stream.of(kernel.getParameters()).anyMatch(parameter -> parameter.isAnnotationPresent(Reduce.class))) {
            throw new KernelRefusedException(
                    ("task \"%s\" has a @Reduce parameter, for which TornadoVM rebuilds the graph without its texture "
                                    + "tasks: put it in another graph of the plan, or use Texel's Reduction in an operation")
                            .formatted(task));
        }
    }

    static void requireNoFetch(String task, Method kernel) {
        CallSearch.find(kernel, Tex.class).ifPresent(call -> {
            throw new KernelRefusedException(
                    "task \"%s\" calls Tex.%s at %s, which TornadoVM cannot compile: add it with textureTask, not task"
                            .formatted(task, call.method(), call.place()));
        });
    }
}
