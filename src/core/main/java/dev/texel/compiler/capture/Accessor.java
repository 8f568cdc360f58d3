package dev.texel.compiler.capture;

import dev.texel.compiler.bytecode.Lambda;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Specialized;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One step from a host object to a value in it. Equal accessors read the same value. */
public sealed interface Accessor {
    Class<?> type();

    /** Returns the value, boxed if it is primitive. */
    @Nullable
    Object get(Object owner);

    /**
     * Returns the bits of a primitive value. An accessor whose value can change between launches overrides this to
     * avoid boxing, since a launch must not allocate.
     */
    default long bits(Object owner) {
        return bitsOf(Objects.requireNonNull(get(owner)));
    }

    /** Tells whether the value stays the same for as long as its owner lives. */
    default boolean isFinal() {
        return true;
    }

    /** Tells whether a primitive value is compiled in, rather than passed at each launch. */
    default boolean isSpecialized() {
        return false;
    }

    static long bitsOf(Object box) {
        return switch (box) {
            case Boolean flag -> flag ? 1 : 0;
            case Character letter -> letter;
            case Float number -> Float.floatToRawIntBits(number);
            case Double number -> Double.doubleToRawLongBits(number);
            default -> ((Number) box).longValue();
        };
    }

    /** A field that has been made accessible. The owner of a static one is ignored. */
    record OfField(Field field) implements Accessor {
        @Override
        public Class<?> type() {
            return field.getType();
        }

        @Override
        public @Nullable Object get(Object owner) {
            try {
                return field.get(owner);
            } catch (IllegalAccessException e) {
                throw new LinkageError(field + " is not accessible", e);
            }
        }

        @Override
        public long bits(Object owner) {
            try {
                if (type() == float.class) {
                    return Float.floatToRawIntBits(field.getFloat(owner));
                }
                if (type() == double.class) {
                    return Double.doubleToRawLongBits(field.getDouble(owner));
                }
                return type() == boolean.class ? (field.getBoolean(owner) ? 1 : 0) : field.getLong(owner);
            } catch (IllegalAccessException e) {
                throw new LinkageError(field + " is not accessible", e);
            }
        }

        @Override
        public boolean isFinal() {
            return Modifier.isFinal(field.getModifiers());
        }

        @Override
        public boolean isSpecialized() {
            return field.isAnnotationPresent(Specialized.class);
        }
    }

    /** A component of a public record whose module keeps the field itself closed. */
    record OfComponent(Method accessor) implements Accessor {
        @Override
        public Class<?> type() {
            return accessor.getReturnType();
        }

        @Override
        public @Nullable Object get(Object owner) {
            try {
                return accessor.invoke(owner);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(accessor + " failed", e);
            }
        }
    }

    /** The primitive in a box. */
    record Unboxed(Class<?> type) implements Accessor {
        @Override
        public Object get(Object owner) {
            return owner;
        }
    }

    /** The length of an array or a list. It is compiled in, unless the array holds primitives. */
    record Length(Class<?> container) implements Accessor {
        @Override
        public Class<?> type() {
            return int.class;
        }

        @Override
        public Object get(Object owner) {
            return (int) bits(owner);
        }

        @Override
        public long bits(Object owner) {
            return owner instanceof List<?> list ? list.size() : Array.getLength(owner);
        }

        @Override
        public boolean isFinal() {
            return container.isArray();
        }

        @Override
        public boolean isSpecialized() {
            return !container.isArray() || !container.componentType().isPrimitive();
        }
    }

    /** Whether an array has an element with this index. */
    record HasIndex(int index) implements Accessor {
        @Override
        public Class<?> type() {
            return boolean.class;
        }

        @Override
        public Object get(Object owner) {
            return index >= 0 && index < Array.getLength(owner);
        }

        @Override
        public boolean isSpecialized() {
            return true;
        }
    }

    /** An element of an array or a list, which is known to have it. */
    record Element(Class<?> type, int index) implements Accessor {
        @Override
        public boolean isFinal() {
            return false;
        }

        @Override
        public @Nullable Object get(Object owner) {
            return switch (owner) {
                case Object[] objects -> objects[index];
                case List<?> list -> list.get(index);
                default -> Array.get(owner, index);
            };
        }

        @Override
        public long bits(Object owner) {
            return switch (owner) {
                case float[] floats -> Float.floatToRawIntBits(floats[index]);
                case double[] doubles -> Double.doubleToRawLongBits(doubles[index]);
                case boolean[] flags -> flags[index] ? 1 : 0;
                default -> Array.getLong(owner, index);
            };
        }
    }

    /** A copy of a primitive array that a device can index. */
    record ArrayMirror() implements Accessor {
        @Override
        public Class<?> type() {
            return Memory.class;
        }

        @Override
        public Object get(Object owner) {
            return CapturedArrays.mirror(owner);
        }

        @Override
        public boolean isFinal() {
            return false;
        }
    }

    /** The serialized form of a lambda, which holds what it captured. */
    record SerializedForm() implements Accessor {
        @Override
        public Class<?> type() {
            return SerializedLambda.class;
        }

        @Override
        public Object get(Object owner) {
            return Lambda.serialize(owner);
        }
    }

    /** A value that a lambda captured, read from its {@link SerializedForm}. */
    record CapturedArgument(Class<?> type, int index) implements Accessor {
        @Override
        public @Nullable Object get(Object owner) {
            return ((SerializedLambda) owner).getCapturedArg(index);
        }
    }
}
