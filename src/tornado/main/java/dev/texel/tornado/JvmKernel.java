package dev.texel.tornado;

import dev.texel.compiler.bytecode.Lambda;
import dev.texel.compiler.bytecode.Members;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.runtime.analyzer.TaskUtils;

/**
 * Sends a kernel's calls of {@link KernelContext}'s methods to {@link JvmContext}, by running a copy of the kernel.
 * Overriding them is no option: TornadoVM's compiler knows them only for as long as no loaded class does that.
 */
final class JvmKernel {
    private static final ClassValue<Map<Executable, MethodHandle>> COPIES = new ClassValue<>() {
        @Override
        protected Map<Executable, MethodHandle> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private JvmKernel() {}

    /** Returns what to run at each index of a task: its own call, if it uses only the context's fields. */
    static KernelCall of(TaskSpec.JavaTask task) {
        Executable method = methodBehind(task);
        if (!callsContext(method)) {
            return task.call();
        }
        Stream<Object> captured = Members.instanceFields(task.code().getClass()).stream()
                .map(field ->
                        Reflection.read(Reflection.field(field.getDeclaringClass(), field.getName()), task.code()));
        return KernelCall.of(
                copyOf(method),
                Stream.concat(captured, task.arguments().stream()).toList());
    }

    private static Executable methodBehind(TaskSpec.JavaTask task) {
        if (task.code() instanceof Serializable) {
            return Lambda.behind(task.code()).method();
        }
        if (!SelfTest.isRunning()) {
            throw new JvmContext.Unsupported(
                    ("task \"%s\" takes a KernelContext, and only TornadoVM can tell which method it is: "
                                    + "add it with textureTask, or start Java with the tornado command")
                            .formatted(task.id()));
        }
        return TaskUtils.resolveMethodHandle(task.code());
    }

    private static boolean callsContext(Executable method) {
        return CallSearch.find(method, KernelContext.class).isPresent();
    }

    private static MethodHandle copyOf(Executable method) {
        return COPIES.get(method.getDeclaringClass())
                .computeIfAbsent(method, _ -> MethodCopy.of(method, JvmKernel::redirect));
    }

    private static Optional<MethodHandle> redirect(Executable callee, boolean direct, MethodType type) {
        if (callee.getDeclaringClass() == KernelContext.class) {
            return Optional.of(standIn(callee.getName(), type));
        }
        if (!callsContext(callee)) {
            return Optional.empty();
        }
        return Optional.of(
                direct
                        ? copyOf(callee)
                        : refusal(
                                "a KernelContext's methods in a lambda, a constructor or a method that can be overridden",
                                type));
    }

    private static MethodHandle standIn(String name, MethodType type) {
        try {
            return MethodHandles.lookup()
                    .findStatic(JvmContext.class, name, type.changeParameterType(0, JvmContext.class));
        } catch (ReflectiveOperationException | IndexOutOfBoundsException _) {
            return refusal("KernelContext." + name, type);
        }
    }

    private static MethodHandle refusal(String what, MethodType type) {
        MethodHandle thrower = MethodHandles.throwException(type.returnType(), JvmContext.Unsupported.class)
                .bindTo(new JvmContext.Unsupported("it uses %s, which the JVM cannot run".formatted(what)));
        return MethodHandles.dropArguments(thrower, 0, type.parameterList());
    }
}
