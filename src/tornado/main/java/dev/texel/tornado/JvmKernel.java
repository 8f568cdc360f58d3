package dev.texel.tornado;

import dev.texel.compiler.bytecode.ClassFiles;
import dev.texel.compiler.bytecode.Lambda;
import dev.texel.compiler.bytecode.Members;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.util.List;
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
enum JvmKernel {

    /** Copies only the methods that may call a context's. */
    PLAIN,

    /** Copies all that may reach an array too, and adds {@link IndexChecks}. */
    CHECKED,

    /** Copies the same, and adds {@link WatchedAccesses}. */
    WATCHED;

    @SuppressWarnings("ImmutableEnumChecker") // It is a cache.
    private final ClassValue<Map<Executable, MethodHandle>> copies = new ClassValue<>() {
        @Override
        protected Map<Executable, MethodHandle> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    /** Returns what to run at each index of a task: its own call, if that needs no change. */
    KernelCall of(TaskSpec.JavaTask task) {
        Executable method = methodBehind(task)
                .orElseThrow(() -> new JvmContext.Unsupported(
                        ("task \"%s\" takes a KernelContext, and only TornadoVM can tell which method it is: "
                                        + "add it with textureTask, or start Java with the tornado command")
                                .formatted(task.id())));
        if (!needsCopy(method)) {
            return task.call();
        }
        List<Object> arguments = Stream.concat(
                        Members.instanceFields(task.code().getClass()).stream()
                                .map(field -> Reflection.field(field.getDeclaringClass(), field.getName()))
                                .map(field -> Reflection.read(field, task.code())),
                        task.arguments().stream())
                .toList();
        return KernelCall.of(
                copyOf(
                        Members.isStatic(method)
                                ? method
                                : Members.select(arguments.getFirst().getClass(), method)),
                arguments);
    }

    /** Returns a task's method. Only a running TornadoVM can find an ordinary task's. */
    static Optional<Executable> methodBehind(TaskSpec.JavaTask task) {
        if (task.code() instanceof Serializable) {
            return Optional.of(Lambda.behind(task.code()).method());
        }
        return SelfTest.isRunning() ? Optional.of(TaskUtils.resolveMethodHandle(task.code())) : Optional.empty();
    }

    private boolean needsCopy(Executable method) {
        return callsContext(method) || (this != PLAIN && mayReachArray(method) && canCopy(method));
    }

    private static boolean callsContext(Executable method) {
        return CallSearch.find(method, KernelContext.class).isPresent();
    }

    /** Texel's own images and buffers tell of their accesses themselves. */
    private static boolean mayReachArray(Executable method) {
        Class<?> owner = method.getDeclaringClass();
        return owner.getName().startsWith(CallSearch.TORNADO)
                ? Members.arguments(method).stream().anyMatch(SharedData::isType)
                : !CallSearch.isLibrary(owner);
    }

    private static boolean canCopy(Executable method) {
        Class<?> owner = method.getDeclaringClass();
        return !(method instanceof Constructor<?>)
                && owner.getModule().isOpen(owner.getPackageName(), JvmKernel.class.getModule())
                && new ClassFiles().instructions(method).isPresent();
    }

    private MethodHandle copyOf(Executable method) {
        return copies.get(method.getDeclaringClass())
                .computeIfAbsent(
                        method,
                        _ -> MethodCopy.of(
                                method,
                                this::redirect,
                                this == WATCHED ? new WatchedAccesses(method) : MethodCopy.Insertion.NONE));
    }

    private MethodHandle redirect(Executable callee, MethodHandle original) {
        if (callee.getDeclaringClass() == KernelContext.class) {
            return standIn(callee.getName(), original.type());
        }
        if (this == CHECKED && IndexChecks.covers(callee)) {
            return IndexChecks.checking(callee, original);
        }
        if (this == WATCHED && WatchedAccesses.isAccessor(callee)) {
            return WatchedAccesses.watching(callee, original);
        }
        if (!needsCopy(callee)) {
            return original;
        }
        return callee instanceof Constructor<?>
                ? refusal("a KernelContext's methods in a constructor", original.type())
                : copyOf(callee);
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
