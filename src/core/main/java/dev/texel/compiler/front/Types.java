package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.Lambda;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodType;
import java.util.stream.Stream;

/** The Java types of symbols. */
final class Types {
    private Types() {}

    /**
     * Returns the class of a reference that is neither null nor a choice. For a lambda that the kernel made, that is
     * its interface.
     */
    static Class<?> of(Symbol reference, VirtualHeap heap) {
        return switch (reference) {
            case Symbol.Host(var path) -> path.sample().getClass();
            case Symbol.Struct struct -> struct.type();
            case Symbol.LocalArray array -> array.type();
            case Symbol.Ref ref -> heap.get(ref).type();
            default -> throw new IllegalStateException(reference + " has no one class");
        };
    }

    /** Tells whether a reference that is not a choice is an object of a type. */
    static boolean isInstance(Symbol reference, Class<?> type, VirtualHeap heap) {
        return reference != Symbol.Empty.NULL && all(reference, heap).anyMatch(type::isAssignableFrom);
    }

    /** Returns the class of an object, or every interface of a lambda that the kernel made. */
    static Stream<Class<?>> all(Symbol reference, VirtualHeap heap) {
        Stream<Class<?>> markers = reference instanceof Symbol.Struct(var _, Lambda lambda, var _) && lambda != null
                ? lambda.markers().stream()
                : Stream.empty();
        return Stream.concat(Stream.of(of(reference, heap)), markers);
    }

    /** Returns what a new field or element of a type holds. */
    static Symbol zero(Class<?> type) {
        return type.isPrimitive() ? new Symbol.Scalar(new Value.Constant(Type.of(type), 0)) : Symbol.Empty.NULL;
    }

    static Class<?> boxOf(Class<?> primitive) {
        return MethodType.methodType(primitive).wrap().returnType();
    }

    /** Returns a constant in a box that a method handle can convert to this primitive. */
    static Object box(Value.Constant constant, Class<?> primitive) {
        long bits = constant.bits();
        return switch (TypeKind.from(primitive)) {
            case BOOLEAN -> bits != 0;
            case BYTE -> (byte) bits;
            case SHORT -> (short) bits;
            case CHAR -> (char) bits;
            case INT -> (int) bits;
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
            default -> bits;
        };
    }

    /** Returns the primitive that a box holds, and any other class unchanged. */
    static Class<?> unboxed(Class<?> type) {
        return MethodType.methodType(type).unwrap().returnType();
    }

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }
}
