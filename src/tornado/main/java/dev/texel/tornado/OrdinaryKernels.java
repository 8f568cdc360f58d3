package dev.texel.tornado;

import dev.texel.compiler.bytecode.BasicBlock;
import dev.texel.compiler.bytecode.ClassFiles;
import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.bytecode.MethodCode;
import dev.texel.kernel.KernelRefusedException;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Reduce;

/** Refuses, in the user's terms, the methods that TornadoVM's compiler would fail on or get wrong. */
final class OrdinaryKernels {
    private static final String TEX = Tex.class.getName().replace('.', '/');

    private final String task;
    private final ClassFiles classes = new ClassFiles();
    private final Set<Object> visited = new HashSet<>();

    private OrdinaryKernels(String task) {
        this.task = task;
    }

    static void requireNoReduction(String task, Method kernel) {
        if (Stream.of(kernel.getParameters()).anyMatch(parameter -> parameter.isAnnotationPresent(Reduce.class))) {
            throw new KernelRefusedException(
                    ("task \"%s\" has a @Reduce parameter, for which TornadoVM rebuilds the graph without its texture "
                                    + "tasks: put it in another graph of the plan, or use Texel's Reduction in an operation")
                            .formatted(task));
        }
    }

    /** Looks for a call to {@link Tex} in a kernel, and in those of the user's methods that it calls. */
    static void requireNoFetch(String task, Method kernel) {
        new OrdinaryKernels(task).search(kernel);
    }

    private void search(Executable method) {
        if (visited.add(method)) {
            classes.code(method).ifPresent(code -> search(code, code.entry()));
        }
    }

    private void search(MethodCode code, BasicBlock block) {
        if (!visited.add(block)) {
            return;
        }
        for (BasicBlock.Located at : block.instructions()) {
            if (at.instruction() instanceof InvokeInstruction call) {
                follow(call, code, at);
            }
        }
        block.successors().forEach(next -> search(code, next));
    }

    private void follow(InvokeInstruction call, MethodCode caller, BasicBlock.Located at) {
        String owner = call.owner().asInternalName();
        if (owner.equals(TEX)) {
            StackTraceElement place = caller.element(at);
            throw new KernelRefusedException(
                    "task \"%s\" calls Tex.%s at %s:%d, which TornadoVM cannot compile: add it with textureTask, not task"
                            .formatted(task, call.name(), place.getFileName(), place.getLineNumber()));
        }
        if (!owner.startsWith("java/") && !owner.startsWith("uk/ac/manchester/tornado/api/")) {
            Class<?> type = Members.type(call.owner(), caller.method().getDeclaringClass());
            Members.findMethod(type, call.name().stringValue() + call.type().stringValue())
                    .ifPresent(this::search);
        }
    }
}
