package dev.texel.compiler.front;

import dev.texel.compiler.library.Substitutions;
import dev.texel.data.Data;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.texture.Texture;
import dev.texel.texture.unit.View;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Refuses whole kinds of class and method, such as I/O and strings, before they are inlined. The error then names what
 * the user wrote, and not something deep inside the JDK.
 */
final class Forbidden {
    private static final String[] INPUT_OUTPUT = {
        "java.io", "java.nio.file", "java.nio.channels", "java.net", "java.util.logging", "java.lang.IO"
    };

    private Forbidden() {}

    static void requireInstantiable(Class<?> type, Translation translation) {
        if (Data.class.isAssignableFrom(type) || type == Memory.class || type == View.class) {
            throw translation.refuse(Refusal.NEW_DATA, type == View.class ? "a texture" : "an image or a buffer");
        }
        if (Random.class.isAssignableFrom(type)) {
            throw translation.refuse(
                    Refusal.UNSUPPORTED,
                    "a Random, which keeps its state in an atomic",
                    "make a SplittableRandom instead");
        }
        requireUsable(type, translation);
    }

    static void requireCallable(Executable method, List<Symbol> arguments, Translation translation) {
        Class<?> owner = method.getDeclaringClass();
        String name = name(method);
        requireAllowed(method, name, translation);
        if (Texture.class.isAssignableFrom(owner) && Modifier.isStatic(method.getModifiers())) {
            throw translation.refuse(Refusal.NEW_DATA, "a texture");
        }
        if (name.equals("Math.random") || name.equals("StrictMath.random")) {
            throw translation.refuse(Refusal.RANDOM, name);
        }
        if (Types.isJdk(owner) && RandomGenerator.class.isAssignableFrom(owner)) {
            requireOwnGenerator(method, arguments, translation);
        }
        if (Types.isJdk(owner) && method instanceof Method plain && plain.getReturnType() == String.class) {
            throw translation.refuse(Refusal.STRINGS);
        }
        if (Modifier.isSynchronized(method.getModifiers())) {
            throw translation.refuse(Refusal.LOCKS, "the synchronized method " + name);
        }
        requireUsable(owner, translation);
        if (Modifier.isNative(method.getModifiers())) {
            throw translation.refuse(Refusal.NATIVE, name);
        }
    }

    /** Returns the refusal to read a field of one of the JDK's classes. */
    static KernelRefusedException jdkState(Class<?> owner, Translation translation) {
        return isIn(owner, "java.lang.FdLibm")
                ? translation.refuse(Refusal.JDK_MATHS)
                : translation.refuse(Refusal.JDK_STATE, owner.getName());
    }

    /** Refuses a method or field that an adapter has forbidden. */
    static void requireAllowed(Member member, String name, Translation translation) {
        String advice = Substitutions.adviceAgainst(member);
        if (advice != null) {
            throw translation.refuse(Refusal.UNSUPPORTED, name, advice);
        }
    }

    static String name(Executable method) {
        String owner = method.getDeclaringClass().getSimpleName();
        return method instanceof Method ? owner + "." + method.getName() : "new " + owner;
    }

    /** A generator can be compiled if the kernel made it, from a seed. */
    private static void requireOwnGenerator(Executable method, List<Symbol> arguments, Translation translation) {
        Class<?> owner = method.getDeclaringClass();
        if (owner == SplittableRandom.class && !(method instanceof Method) && method.getParameterCount() == 0) {
            throw translation.refuse(Refusal.RANDOM, "the JVM's source of seeds");
        }
        if (Modifier.isStatic(method.getModifiers())
                ? Modifier.isPublic(method.getModifiers())
                : arguments.getFirst().options().stream().anyMatch(Symbol.Host.class::isInstance)) {
            throw translation.refuse(Refusal.RANDOM, owner.getSimpleName());
        }
    }

    private static void requireUsable(Class<?> type, Translation translation) {
        // System.out may have been set to the user's own subclass of PrintStream.
        Class<?> base = jdkBase(type);
        if (isIn(base, INPUT_OUTPUT)) {
            throw translation.refuse(Refusal.INPUT_OUTPUT, base.getSimpleName());
        }
        if (!Types.isJdk(type)) {
            return;
        }
        String name = type.getSimpleName();
        if (CharSequence.class.isAssignableFrom(type)) {
            throw translation.refuse(Refusal.STRINGS);
        }
        if (isIn(type, "java.util.concurrent", "java.lang.Thread")) {
            throw translation.refuse(Refusal.LOCKS, name);
        }
        if (Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)
                || isIn(type, "java.util.stream")) {
            throw translation.refuse(Refusal.COLLECTION, name);
        }
    }

    /** Returns a class if it is the JDK's, and otherwise its nearest superclass that is. */
    private static Class<?> jdkBase(Class<?> type) {
        return Types.isJdk(type) || type.getSuperclass() == null ? type : jdkBase(type.getSuperclass());
    }

    private static boolean isIn(Class<?> type, String... prefixes) {
        return Stream.of(prefixes).anyMatch(type.getName()::startsWith);
    }
}
