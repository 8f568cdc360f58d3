package dev.texel.compiler.library;

import dev.texel.compiler.bytecode.Members;
import dev.texel.kernel.Maths;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The members of other people's classes that kernels use through a stand-in, or not at all. Adapters add to it. */
public final class Substitutions {
    private static final Map<Key, Method> STAND_INS = new ConcurrentHashMap<>();
    private static final Map<String, String> ADVICE = new ConcurrentHashMap<>();

    private record Key(Class<?> owner, String name, List<Class<?>> arguments) {}

    static {
        register(JdkStandIns.class);
    }

    private Substitutions() {}

    /** Adds every method of a class that is marked {@link Replaces}. */
    public static void register(Class<?> standIns) {
        for (Method method : standIns.getDeclaredMethods()) {
            Replaces replaces = method.getAnnotation(Replaces.class);
            if (replaces != null) {
                STAND_INS.put(new Key(replaces.value(), method.getName(), Members.arguments(method)), method);
            }
        }
    }

    /** Refuses the methods and fields of a class that have this name, with advice on what to write instead. */
    public static void forbid(Class<?> owner, String name, String advice) {
        ADVICE.put(owner.getName() + "." + name, advice);
    }

    public static Optional<Method> of(Executable method) {
        return isMaths(method)
                ? maths(method)
                : standIn(method.getDeclaringClass(), method.getName(), Members.arguments(method));
    }

    /** Returns what stands in for the read of an instance field. */
    public static Optional<Method> of(Field field) {
        return standIn(field.getDeclaringClass(), field.getName(), List.of(field.getDeclaringClass()));
    }

    public static @Nullable String adviceAgainst(Member member) {
        return ADVICE.get(member.getDeclaringClass().getName() + "." + member.getName());
    }

    /** Tells whether {@link Maths} stands in for this method, which may then differ from the JVM's in the last bit. */
    public static boolean isMaths(Executable method) {
        return method.getDeclaringClass() == Math.class && maths(method).isPresent();
    }

    private static Optional<Method> maths(Executable method) {
        return Members.findMethod(Maths.class, Members.signature(method))
                .filter(found -> Modifier.isPublic(found.getModifiers()))
                .map(Method.class::cast);
    }

    private static Optional<Method> standIn(Class<?> owner, String name, List<Class<?>> arguments) {
        return Optional.ofNullable(STAND_INS.get(new Key(owner, name, arguments)));
    }
}
