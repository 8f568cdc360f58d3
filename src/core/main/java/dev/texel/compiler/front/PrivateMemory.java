package dev.texel.compiler.front;

import dev.texel.compiler.front.Symbol.PrivateArray;
import dev.texel.compiler.front.Symbol.Ref;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.PrivateCells;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.WorkGroup;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Compiles the kernel's own arrays that lie in each index's private memory. Such an array is an object of the
 * {@link VirtualHeap} like any other, so its cells are free again once that has dropped it.
 */
final class PrivateMemory {
    /** The largest array of doubles. A GPU sets aside what a kernel uses for each of its 100,000 or more threads. */
    private static final int MOST_BYTES = 16 << 10;

    /** OpenCL on a CPU keeps the memory of all a group's items on one thread's stack. */
    private static final int MOST_BYTES_OF_GROUP = 1 << 20;

    private final Translation translation;
    private final Builder code;
    private final List<Ref> stored = new ArrayList<>();
    private PrivateCells cells = PrivateCells.NONE;

    PrivateMemory(Translation translation) {
        this.translation = translation;
        this.code = translation.code;
    }

    /** Returns the cells that the arrays so far need. */
    PrivateCells cells() {
        return cells;
    }

    /** Tells whether a reference is sure to be an array in private memory. */
    boolean holds(Symbol reference) {
        return reference.options().stream()
                .allMatch(option ->
                        option instanceof Ref ref && translation.heap.get(ref).privateArray() != null);
    }

    /** Returns the array of each store so far. */
    List<Ref> stored() {
        return List.copyOf(stored);
    }

    /** Makes an array, whose elements the caller must then all set. */
    Ref allocate(Class<?> arrayType, int length) {
        PrivateArray array = place(Type.of(arrayType.componentType()), length, List.of());
        return translation.allocate(new Struct(arrayType, List.of(array)));
    }

    /** Finds the first cells for an array that neither the heap's arrays nor some others have. */
    PrivateArray place(Type element, int length, Collection<PrivateArray> others) {
        List<PrivateArray> taken = Stream.concat(
                        translation.heap.objects().values().stream().map(Struct::privateArray), others.stream())
                .filter(Objects::nonNull)
                .filter(array -> array.element().isWide() == element.isWide())
                .sorted(Comparator.comparingInt(PrivateArray::start))
                .toList();
        int start = 0;
        for (PrivateArray array : taken) {
            if (array.start() < start + length) {
                start = Math.max(start, array.start() + array.length());
            }
        }
        PrivateArray placed = new PrivateArray(element, start, length);
        reserve(placed);
        return placed;
    }

    /** Makes the memory large enough for an array. */
    void reserve(PrivateArray array) {
        PrivateCells before = cells;
        cells = cells.atLeast(array.element(), array.start() + array.length());
        translation.onUndo(() -> cells = before);
        WorkGroup group = translation.local.group();
        int limit = Math.min(MOST_BYTES, MOST_BYTES_OF_GROUP / (group == null ? 1 : group.items()));
        if (cells.bytes() > limit) {
            throw translation.refuse(Refusal.PRIVATE_SIZE, cells.bytes(), limit);
        }
    }

    int length(Ref array) {
        return cellsOf(array).length();
    }

    Symbol load(Symbol array, Value index) {
        Value bits = code.let(new Expression.Load(element(array, checked(array, index))));
        boolean floating = cellsOf(array.options().getFirst()).element().isFloating();
        return new Scalar(floating ? code.apply(Op.REINTERPRET, bits) : bits);
    }

    void store(Symbol array, Value index, Value value) {
        store(element(array, checked(array, index)), value);
        for (Symbol option : array.options()) {
            stored.add((Ref) option);
            translation.onUndo(stored::removeLast);
        }
    }

    /** Sets each element of a new array to what some code computes from its index. */
    void fill(Ref array, UnaryOperator<Value> element) {
        repeat(length(array), index -> store(element(array, index), element.apply(index)));
    }

    /** Fills an array from the cells that begin at {@code start}, which are either its own or apart from them. */
    void copy(Value start, PrivateArray to) {
        repeat(to.length(), index -> {
            Value bits = code.let(new Expression.Load(cell(to.element(), start, index)));
            store(cell(to.element(), Value.of(to.start()), index), bits);
        });
    }

    /** Returns the number of an array's first cell. */
    Value start(Symbol array) {
        return property(array, PrivateArray::start);
    }

    private void repeat(int times, Consumer<Value> body) {
        code.count(Value.of(0), times, 1, body);
    }

    private void store(Location at, Value value) {
        Value bits = value.type().isFloating() ? code.apply(Op.REINTERPRET, value) : value;
        code.add(new Statement.Store(at, List.of(bits)));
    }

    private Value checked(Symbol array, Value index) {
        return translation.checkRange(index, property(array, PrivateArray::length));
    }

    private Location element(Symbol array, Value index) {
        return cell(cellsOf(array.options().getFirst()).element(), start(array), index);
    }

    private Location cell(Type element, Value start, Value index) {
        return Location.privateCell(code.apply(Op.ADD, index, start), element);
    }

    private Value property(Symbol array, ToIntFunction<PrivateArray> property) {
        return new Choices(translation)
                .map(array, option -> new Scalar(Value.of(property.applyAsInt(cellsOf(option)))))
                .value();
    }

    private PrivateArray cellsOf(Symbol array) {
        return Objects.requireNonNull(translation.heap.get((Ref) array).privateArray());
    }
}
