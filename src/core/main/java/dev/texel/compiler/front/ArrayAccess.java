package dev.texel.compiler.front;

import dev.texel.compiler.capture.Accessor;
import dev.texel.compiler.capture.Captured.Path;
import dev.texel.compiler.front.Symbol.Host;
import dev.texel.compiler.front.Symbol.Ref;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Value;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compiles accesses to arrays: the kernel's own, in registers or in {@link PrivateMemory}, its work-group's, and the
 * host's, which are read-only. A list of the host's is treated as an array.
 */
final class ArrayAccess {
    private static final int LONGEST_IN_REGISTERS = 128;
    private static final int MOST_OWN_ELEMENTS = 2048;
    private static final int MOST_OBJECTS = 2048;
    private static final String OUT_OF_RANGE = "IndexOutOfBoundsException";

    private final Translation translation;
    private final Choices choices;
    private final PrivateMemory memory;

    ArrayAccess(Translation translation) {
        this.translation = translation;
        this.choices = new Choices(translation);
        this.memory = translation.privateMemory;
    }

    /** Makes an array, and the arrays inside it for each further length that is given. */
    Symbol allocate(Class<?> type, List<Symbol> lengths) {
        if (!(lengths.getFirst().value() instanceof Value.Constant(var _, long length))) {
            throw translation.refuse(Refusal.ARRAY_LENGTH);
        }
        if (length > LONGEST_IN_REGISTERS && !type.componentType().isPrimitive()) {
            throw translation.refuse(Refusal.ARRAY_SIZE, length, "objects", LONGEST_IN_REGISTERS);
        }
        if (length < 0) {
            throw translation.fail("NegativeArraySizeException");
        }
        double elementsInAll = lengths.stream()
                .mapToDouble(each -> each.value() instanceof Value.Constant known ? (double) known.bits() : 1)
                .reduce(1, (a, b) -> a * b);
        if (elementsInAll > MOST_OWN_ELEMENTS) {
            throw translation.refuse(Refusal.ARRAY_SIZE, (long) elementsInAll, "elements", MOST_OWN_ELEMENTS);
        }
        if (goesInMemory(type, (int) length)) {
            Ref array = memory.allocate(type, (int) length);
            memory.fill(array, _ -> Types.zero(type.componentType()).value());
            return array;
        }
        List<Symbol> inner = lengths.subList(1, lengths.size());
        List<Symbol> elements = inner.isEmpty()
                ? Collections.nCopies((int) length, Types.zero(type.componentType()))
                : Stream.generate(() -> allocate(type.componentType(), inner))
                        .limit(length)
                        .toList();
        return inRegisters(type, elements);
    }

    private boolean goesInMemory(Class<?> type, int length) {
        return type.componentType().isPrimitive()
                && length > 0
                && (length > LONGEST_IN_REGISTERS || translation.privateMakers.contains(translation.here()));
    }

    private Ref inRegisters(Class<?> type, List<Symbol> elements) {
        Ref array = translation.allocate(new Struct(type, elements));
        if (type.componentType().isPrimitive()) {
            translation.indexedArrays.noteMade(array);
        }
        return array;
    }

    Symbol copy(Symbol array) {
        return choices.split(choices.nonNull(array), option -> {
            if (!(length(option).value() instanceof Value.Constant(var _, long length))) {
                throw translation.refuse(Refusal.ARRAY_LENGTH);
            }
            Class<?> type = Types.of(option, translation.heap);
            if (!goesInMemory(type, (int) length)) {
                return inRegisters(type, elements(option));
            }
            Ref copy = memory.allocate(type, (int) length);
            if (length > LONGEST_IN_REGISTERS || memory.holds(option)) {
                memory.fill(copy, index -> load(option, index).value());
            } else {
                IntStream.range(0, (int) length).forEach(i -> store(copy, Value.of(i), element(option, i)));
            }
            return copy;
        });
    }

    Symbol length(Symbol array) {
        return choices.map(choices.nonNull(array), option -> switch (option) {
            case Host(var path) -> read(path, new Accessor.Length(path.sample().getClass()));
            case Symbol.LocalArray local -> new Scalar(Value.of(local.length()));
            case Ref ref when memory.holds(ref) -> new Scalar(Value.of(memory.length(ref)));
            default -> new Scalar(Value.of(own(option).fields().size()));
        });
    }

    Symbol load(Symbol reference, Value index) {
        Symbol array = choices.nonNull(reference);
        if (LocalMemory.holds(array)) {
            return translation.local.load(array, index);
        }
        if (memory.holds(array)) {
            return memory.load(array, index);
        }
        // Outside a loop, picking an element once costs no more than storing them all.
        if (translation.nest.isInOrdinaryLoop() && !array.options().stream().allMatch(this::isTable)) {
            noteAccess(array, index);
        }
        if (!(index instanceof Value.Constant) && array.options().stream().allMatch(ArrayAccess::isHostPrimitives)) {
            return lookUp(array, index);
        }
        if (index instanceof Value.Constant known && array.options().stream().allMatch(one -> hasIndex(one, known))) {
            return choices.map(array, option -> element(option, (int) known.bits()));
        }
        return choices.split(array, option -> {
            if (isInMemory(option)) {
                return load(option, index);
            }
            if (isHostPrimitives(option)) {
                return index instanceof Value.Constant known ? primitive(option, known) : lookUp(option, index);
            }
            int length = (int) ((Value.Constant) length(option).value()).bits();
            Value checked = checked(index, length);
            return checked instanceof Value.Constant known
                    ? element(option, (int) known.bits())
                    : choices.choose(checked, elements(option));
        });
    }

    void store(Symbol reference, Value index, Symbol value) {
        Symbol array = choices.nonNull(reference);
        if (LocalMemory.holds(array)) {
            translation.local.store(array, index, value.value());
            return;
        }
        if (memory.holds(array)) {
            memory.store(array, index, value.value());
            return;
        }
        noteAccess(array, index);
        if (areAlikeInRegisters(array.options())) {
            storeInRegisters(array, index, value);
        } else if (array instanceof Symbol.Choice) {
            choices.split(array, option -> {
                store(option, index, value);
                return Symbol.Empty.UNUSED;
            });
        } else {
            throw translation.refuse(Refusal.HOST_WRITE, "a captured array");
        }
    }

    private boolean areAlikeInRegisters(List<Symbol> arrays) {
        return arrays.stream().allMatch(array -> array instanceof Ref && !memory.holds(array))
                && arrays.stream().map(array -> own(array).type()).distinct().count() == 1;
    }

    private void storeInRegisters(Symbol array, Value index, Symbol value) {
        Value length = length(array).value();
        Value checked = length instanceof Value.Constant known
                ? checked(index, (int) known.bits())
                : translation.checkRange(index, length);
        Value place = index instanceof Value.Constant ? index : checked;
        Class<?> type = own(array.options().getFirst()).type().componentType();
        Symbol stored = value instanceof Scalar ? value : choices.cast(value, type, "ArrayStoreException");
        choices.update(
                array,
                old -> old.withFields(IntStream.range(0, old.fields().size())
                        .mapToObj(i -> choices.either(
                                choices.is(place, i), stored, old.fields().get(i)))
                        .toList()));
    }

    /** Copies one element between arrays of any type. */
    Symbol move(Symbol from, Value index, Symbol to, Value place) {
        return choices.split(choices.nonNull(from), source -> {
            Class<?> type = Types.of(source, translation.heap);
            Class<?> required = type.isArray() && type.componentType().isPrimitive() ? type : Object[].class;
            Symbol element = load(choices.cast(source, required, "ArrayStoreException"), index);
            store(choices.cast(to, required, "ArrayStoreException"), place, element);
            return Symbol.Empty.UNUSED;
        });
    }

    private boolean isInMemory(Symbol array) {
        return LocalMemory.holds(array) || memory.holds(array);
    }

    /** Tells whether an array holds nothing that the kernel computed. The back ends look such elements up. */
    private boolean isTable(Symbol array) {
        return !(array instanceof Ref)
                || own(array).fields().stream().allMatch(element -> element instanceof Scalar(Value.Given _));
    }

    private void noteAccess(Symbol array, Value index) {
        int elements = array.options().stream()
                .filter(Ref.class::isInstance)
                .mapToInt(option -> index instanceof Value.Constant
                        ? 1
                        : own(option).fields().size())
                .sum();
        translation.indexedArrays.noteAccess(array, elements);
    }

    private Value checked(Value index, int length) {
        Value checked = translation.checkRange(index, Value.of(length));
        if (length == 0 || (index instanceof Value.Constant && !checked.equals(index))) {
            throw translation.fail(OUT_OF_RANGE);
        }
        return checked;
    }

    private List<Symbol> elements(Symbol array) {
        int length = (int) ((Value.Constant) length(array).value()).bits();
        if (length > MOST_OBJECTS) {
            throw translation.refuse(Refusal.MANY_OBJECTS, length, MOST_OBJECTS);
        }
        return IntStream.range(0, length).mapToObj(i -> element(array, i)).toList();
    }

    private Symbol element(Symbol array, int index) {
        if (isInMemory(array)) {
            return load(array, Value.of(index));
        }
        if (!(array instanceof Host(var path))) {
            return own(array).fields().get(index);
        }
        Class<?> type = path.sample().getClass();
        return read(path, new Accessor.Element(type.isArray() ? type.componentType() : Object.class, index));
    }

    private Struct own(Symbol array) {
        return array instanceof Ref ref ? translation.heap.get(ref) : (Struct) array;
    }

    /** Tells whether an array has this element at every launch of the program. */
    private boolean hasIndex(Symbol array, Value.Constant index) {
        if (isHostPrimitives(array)) {
            Accessor hasIndex = new Accessor.HasIndex((int) index.bits());
            return !read(((Host) array).path(), hasIndex).value().equals(Value.of(0));
        }
        return index.bits() >= 0
                && index.bits() < ((Value.Constant) length(array).value()).bits();
    }

    private Symbol primitive(Symbol array, Value.Constant index) {
        if (!hasIndex(array, index)) {
            translation.checkRange(index, length(array).value());
            throw translation.fail(OUT_OF_RANGE);
        }
        return element(array, (int) index.bits());
    }

    /** Loads from the device's copy of a primitive array. */
    private Symbol lookUp(Symbol array, Value index) {
        Class<?> type = Types.of(array.options().getFirst(), translation.heap).componentType();
        Symbol table = choices.map(array, option -> read(((Host) option).path(), new Accessor.ArrayMirror()));
        Value checked = translation.checkRange(index, length(array).value());
        Value bits = new MemoryAccess(translation).element(table, checked);
        return new ArithmeticInstructions(translation).fromStored(bits, type);
    }

    private static boolean isHostPrimitives(Symbol array) {
        return array instanceof Host(var path)
                && path.sample().getClass().isArray()
                && path.sample().getClass().componentType().isPrimitive();
    }

    private Symbol read(Path owner, Accessor accessor) {
        return Symbol.of(translation.captures.read(owner, accessor));
    }
}
