package dev.texel.tornado;

import dev.texel.compiler.bytecode.Members;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Reaches the members of TornadoVM's for which it has no public interface. */
final class Reflection {
    private Reflection() {}

    static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw missing(owner.getSimpleName() + "." + name, e);
        }
    }

    static @Nullable Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw missing(field.getName(), e);
        }
    }

    static void write(Field field, Object owner, @Nullable Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException e) {
            throw missing(field.getName(), e);
        }
    }

    static <T> void copyFields(Class<T> type, T from, T to) {
        for (Field field : Members.instanceFields(type)) {
            field.setAccessible(true);
            write(field, to, read(field, from));
        }
    }

    /** Calls a public method of a class that belongs to one backend, against which the adapter is not compiled. */
    static Object call(Object owner, String name) {
        try {
            return owner.getClass().getMethod(name).invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw missing(owner.getClass().getSimpleName() + "." + name, e);
        }
    }

    static IllegalStateException missing(String member, Exception cause) {
        return SelfTest.failure("it has " + member, cause);
    }
}
