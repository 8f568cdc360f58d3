package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.Lambda;
import dev.texel.compiler.capture.Captured;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a local, a stack slot or a field holds while the compiler runs the bytecode. Objects exist only as symbols: the
 * compiled code has nothing but numbers.
 */
sealed interface Symbol {
    enum Empty implements Symbol {
        NULL,
        /** A local that is never read again, or the result of a void method. */
        UNUSED
    }

    record Scalar(Value value) implements Symbol {}

    /** The result of {@code lcmp} and its kin, which the next instruction branches on. */
    record ComparedPair(Value left, Value right, boolean nanIsLess) implements Symbol {}

    /** An object that was there before the launch. */
    record Host(Captured.Path path) implements Symbol {}

    /**
     * The contents of an object, array or lambda that the kernel made. One that cannot change is passed as these
     * contents, so that two of them can merge field by field.
     */
    record Struct(Class<?> type, @Nullable Lambda lambda, List<Symbol> fields) implements Symbol {
        Struct(Class<?> type, List<Symbol> fields) {
            this(type, null, fields);
        }

        Struct withFields(List<Symbol> others) {
            return new Struct(type, lambda, others);
        }

        Struct with(int index, Symbol value) {
            List<Symbol> changed = new ArrayList<>(fields);
            changed.set(index, value);
            return withFields(changed);
        }

        /** Returns the cells of an array in private memory, which are its one field, or null for anything else. */
        @Nullable
        PrivateArray privateArray() {
            return fields.size() == 1 && fields.getFirst() instanceof PrivateArray array ? array : null;
        }

        /** Returns this struct with its fields blanked. Two structs can merge if their skeletons are equal. */
        Struct skeleton() {
            return withFields(Collections.nCopies(fields.size(), Empty.UNUSED));
        }
    }

    /** An object or array that the kernel made and can change. The {@link VirtualHeap} has its contents. */
    record Ref(int id) implements Symbol {}

    /** An array in the work-group's memory, after {@code start} elements of its own size. */
    record LocalArray(Class<?> type, int start, int length) implements Symbol {}

    /** The cells of an array in {@link PrivateMemory}. It is only ever the field of that array's contents. */
    record PrivateArray(Type element, int start, int length) implements Symbol {}

    /** One of several distinct references, picked at run time by an index that is in range. None is itself a choice. */
    record Choice(Value index, List<Symbol> options) implements Symbol {}

    static Symbol of(Captured captured) {
        return switch (captured) {
            case Captured.Primitive(var value) -> new Scalar(value);
            case Captured.Nothing _ -> Empty.NULL;
            case Captured.Path path -> new Host(path);
        };
    }

    /** Returns the number that a primitive holds. */
    default Value value() {
        throw new IllegalStateException(this + " is not a number");
    }

    /** Returns the references that this one may be. */
    default List<Symbol> options() {
        return List.of(this);
    }
}
