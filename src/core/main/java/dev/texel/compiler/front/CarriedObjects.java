package dev.texel.compiler.front;

import dev.texel.compiler.front.Symbol.PrivateArray;
import dev.texel.compiler.front.Symbol.Ref;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Lets one iteration of a loop hand the next a mutable object that it made, as {@code sum = add(sum, v)} does.
 *
 * <p>Every iteration makes new objects, but the places that refer to them are few. So each such place owns one object,
 * and on the way to the loop's header it takes a copy of the object that it refers to. Where two places may refer to one
 * object, the kernel tests that, and the second then shares the first's copy. An array in {@link PrivateMemory} is
 * copied only if the loop made it.
 */
final class CarriedObjects {
    /** Only a structure that grows with each iteration, such as a linked list, is deeper or has more objects. */
    private static final int DEEPEST = 16;

    private static final int MOST_PLACES = 4096;

    private final Translation translation;
    private final Choices choices;
    private final Supplier<RuntimeException> unbounded;

    /** Objects from this one on were made in the loop, or belong to its places. */
    private final int firstObject;

    private final Map<Place, Ref> owned = new HashMap<>();
    private final Map<Ref, PrivateArray> ownedCells = new HashMap<>();

    /**
     * A field or a slot that holds a reference.
     *
     * @param holder what has the field: another place, an object from before the loop, or the frame
     */
    private record Place(Object holder, int index, Struct skeleton) {}

    /** A place's own object, and the objects of which it holds a copy of one. */
    private record Copy(Ref owned, Symbol original) {}

    CarriedObjects(Translation translation, Supplier<RuntimeException> unbounded) {
        this.translation = translation;
        this.choices = new Choices(translation);
        this.unbounded = unbounded;
        this.firstObject = translation.nextObject();
    }

    /**
     * Returns the state in which to enter the loop. An object that only the loop's own variables lead to moves to its
     * place at once, which spares every iteration a choice between that object and its successors.
     *
     * @param firstOfMethod the number of the first object that no caller's frame can refer to
     */
    PathState entering(PathState state, BitSet assigned, int firstOfMethod) {
        List<Symbol> changing = new ArrayList<>();
        List<Symbol> others = new ArrayList<>();
        for (int slot = 0; slot < state.slots().size(); slot++) {
            (assigned.get(slot) ? changing : others).add(state.slots().get(slot));
        }
        Set<Integer> movable = state.heap().reachedFrom(changing);
        movable.removeIf(
                id -> id < firstOfMethod || state.heap().get(new Ref(id)).privateArray() != null);
        state.heap().objects().keySet().stream()
                .filter(id -> !movable.contains(id))
                .forEach(id -> others.add(new Ref(id)));
        movable.removeAll(state.heap().reachedFrom(others));
        return movable.isEmpty() ? state : new Move(state.heap(), movable::contains).of(state.slots());
    }

    /** Returns the state in which to go back to the header, where only the places' own objects are new. */
    PathState goingBack(PathState state) {
        return new Move(state.heap(), id -> id >= firstObject).of(state.slots());
    }

    /** Moves the objects of one path to their places. */
    private final class Move {
        private final VirtualHeap heap;
        private final IntPredicate moves;
        private final NavigableMap<Integer, Struct> moved = new TreeMap<>();
        private final List<Copy> copies = new ArrayList<>();

        Move(VirtualHeap heap, IntPredicate moves) {
            this.heap = heap;
            this.moves = moves;
        }

        PathState of(List<Symbol> slots) {
            List<Symbol> newSlots = fields("frame", slots, 0);
            heap.objects().forEach((id, contents) -> {
                if (!moves.test(id)) {
                    moved.put(id, contents.withFields(fields(id, contents.fields(), 0)));
                }
            });
            copyCells();
            return new PathState(newSlots, new VirtualHeap(moved));
        }

        /** An array that one place owns and another takes is first set aside, since that place may be copied to. */
        private void copyCells() {
            PrivateMemory memory = translation.privateMemory;
            List<PrivateArray> taken = new ArrayList<>(ownedCells.values());
            Map<PrivateArray, Value> sources = new LinkedHashMap<>();
            for (Copy copy : copies) {
                Ref own = copy.owned();
                Symbol original = copy.original();
                PrivateArray target = ownedCells.get(own);
                if (target == null || original.equals(own)) {
                    continue;
                }
                Value source = memory.start(original);
                if (original.options().stream()
                        .anyMatch(other -> !other.equals(own) && ownedCells.containsKey(other))) {
                    taken.add(memory.place(target.element(), target.length(), taken));
                    memory.copy(source, taken.getLast());
                    source = Value.of(taken.getLast().start());
                }
                sources.put(target, source);
            }
            sources.forEach((target, source) -> memory.copy(source, target));
        }

        private List<Symbol> fields(Object holder, List<Symbol> fields, int depth) {
            return IntStream.range(0, fields.size())
                    .mapToObj(index -> field(holder, index, fields.get(index), depth))
                    .toList();
        }

        /** Of the objects that a reference may be, all that have one skeleton go to one place. */
        private Symbol field(Object holder, int index, Symbol reference, int depth) {
            Map<Place, List<Symbol>> alike = new LinkedHashMap<>();
            for (Symbol option : reference.options()) {
                if (option instanceof Struct || (option instanceof Ref ref && moves.test(ref.id()))) {
                    // A value has no identity to keep, and so never shares a place with an object.
                    Place place = new Place(holder, option instanceof Ref ? index : ~index, skeleton(contents(option)));
                    alike.computeIfAbsent(place, _ -> new ArrayList<>()).add(option);
                }
            }
            if (alike.isEmpty()) {
                return reference;
            }
            if (depth > DEEPEST || owned.size() > MOST_PLACES) {
                throw unbounded.get();
            }
            Map<Symbol, Symbol> replacements = new HashMap<>();
            alike.forEach((place, options) -> {
                Symbol one = choices.map(reference, option -> options.contains(option) ? option : options.getFirst());
                Symbol replacement = one instanceof Struct value
                        ? value.withFields(fields(place, value.fields(), depth + 1))
                        : copy(place, one, depth);
                options.forEach(option -> replacements.put(option, replacement));
            });
            return choices.map(reference, option -> replacements.getOrDefault(option, option));
        }

        private Symbol copy(Place place, Symbol original, int depth) {
            Ref own = owned.computeIfAbsent(place, _ -> translation.newRef());
            Symbol shared = own;
            for (Copy earlier : copies.reversed()) {
                if (!Collections.disjoint(earlier.original().options(), original.options())) {
                    shared = choices.either(same(earlier.original(), original), earlier.owned(), shared);
                }
            }
            if (shared.options().contains(own)) {
                copies.add(new Copy(own, original));
                translation.indexedArrays.noteCopy(own, original.options());
                moved.put(own.id(), contentsAt(place, own, original, depth));
            }
            return shared;
        }

        private Struct contentsAt(Place place, Ref own, Symbol original, int depth) {
            if (place.skeleton().privateArray() instanceof PrivateArray(var element, var _, int length)) {
                PrivateMemory memory = translation.privateMemory;
                PrivateArray cells =
                        ownedCells.computeIfAbsent(own, _ -> memory.place(element, length, ownedCells.values()));
                // The pass that found these cells has given up, and with it went their reservation.
                memory.reserve(cells);
                return place.skeleton().with(0, cells);
            }
            Struct contents = (Struct) choices.map(original, this::contents);
            return contents.withFields(fields(place, contents.fields(), depth + 1));
        }

        /** Arrays in private memory are alike wherever they start. */
        private static Struct skeleton(Struct contents) {
            return contents.privateArray() instanceof PrivateArray(var element, var _, int length)
                    ? contents.with(0, new PrivateArray(element, 0, length))
                    : contents.skeleton();
        }

        private Value same(Symbol one, Symbol other) {
            return one.equals(other) ? Value.TRUE : translation.code.apply(Op.EQUAL, number(one), number(other));
        }

        private Value number(Symbol object) {
            return choices.map(object, ref -> new Scalar(Value.of(((Ref) ref).id())))
                    .value();
        }

        private Struct contents(Symbol object) {
            return object instanceof Ref ref ? heap.get(ref) : (Struct) object;
        }
    }
}
