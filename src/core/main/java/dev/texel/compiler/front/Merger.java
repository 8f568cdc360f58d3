package dev.texel.compiler.front;

import static dev.texel.compiler.front.Symbol.Empty.UNUSED;

import dev.texel.compiler.front.MergedSymbol.Fields;
import dev.texel.compiler.front.MergedSymbol.Fixed;
import dev.texel.compiler.front.MergedSymbol.OneOf;
import dev.texel.compiler.front.MergedSymbol.Phi;
import dev.texel.compiler.front.Symbol.Choice;
import dev.texel.compiler.front.Symbol.Host;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Statement.Assign;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Merges the states of several paths into one. What differs between them gets a variable, like a phi in SSA form, which
 * each path assigns before it jumps.
 */
final class Merger {
    private final Translation translation;
    private final Builder code;

    /** Temps from this one on were made on the paths, and are out of scope where they meet. */
    private final int firstLocal;

    private final List<MergedSymbol> slots = new ArrayList<>();
    private final NavigableMap<Integer, MergedSymbol> objects = new TreeMap<>();

    Merger(Translation translation, int firstLocal, PathState first) {
        this.translation = translation;
        this.code = translation.code;
        this.firstLocal = firstLocal;
        first.slots().forEach(symbol -> slots.add(toMerged(symbol)));
        first.heap().objects().forEach((id, contents) -> objects.put(id, toMerged(contents)));
    }

    /** Gives a variable to a slot that is sure to need one. */
    void expectChange(int slot) {
        if (slots.get(slot) instanceof Fixed(Scalar(var value))) {
            slots.set(slot, new Phi(code.variable(value.type())));
        }
    }

    /** Widens the merged state to include one more path, and tells whether that changed it. */
    boolean include(PathState state) {
        List<Object> before = List.of(List.copyOf(slots), new TreeMap<>(objects));
        for (int slot = 0; slot < slots.size(); slot++) {
            slots.set(slot, widen(slots.get(slot), state.slots().get(slot)));
        }
        state.heap()
                .objects()
                .forEach((id, contents) ->
                        objects.compute(id, (_, known) -> known == null ? toMerged(contents) : widen(known, contents)));
        return !before.equals(List.of(slots, objects));
    }

    /** Assigns the variables from the state of a path that has been included. */
    void assignFrom(PathState state) {
        for (int slot = 0; slot < slots.size(); slot++) {
            assign(slots.get(slot), state.slots().get(slot));
        }
        objects.forEach((id, merged) -> {
            Struct contents = state.heap().objects().get(id);
            if (contents != null) {
                assign(merged, contents);
            } else {
                clear(merged);
            }
        });
    }

    /** Reads the variables, where the paths have met. */
    PathState read() {
        NavigableMap<Integer, Struct> heap = new TreeMap<>();
        objects.forEach((id, merged) -> heap.put(id, (Struct) merged.read(code)));
        return new PathState(MergedSymbol.read(slots, code), new VirtualHeap(heap));
    }

    private MergedSymbol toMerged(Symbol symbol) {
        return switch (symbol) {
            case Scalar(var value) when isLocal(value) -> new Phi(code.variable(value.type()));
            case Struct struct -> new Fields(struct.skeleton(), allToMerged(struct.fields()));
            case Choice choice
            when isLocal(choice) -> new OneOf(code.variable(Type.INT), allToMerged(choice.options()));
            default -> new Fixed(symbol);
        };
    }

    private List<MergedSymbol> allToMerged(List<Symbol> symbols) {
        return symbols.stream().map(this::toMerged).toList();
    }

    private boolean isLocal(Value value) {
        return value instanceof Value.Temp temp && temp.id() >= firstLocal;
    }

    private boolean isLocal(Symbol symbol) {
        return switch (symbol) {
            case Scalar(var value) -> isLocal(value);
            case Struct struct -> struct.fields().stream().anyMatch(this::isLocal);
            case Choice(var index, var options) ->
                isLocal(index) || options.stream().anyMatch(this::isLocal);
            default -> false;
        };
    }

    private MergedSymbol widen(MergedSymbol merged, Symbol symbol) {
        return switch (merged) {
            case Fixed(var same) when same.equals(symbol) || same == UNUSED -> merged;
            case Phi _ -> merged;
            case Fixed(Scalar(var value)) -> new Phi(code.variable(value.type()));
            case Fixed(Choice choice) ->
                widen(new OneOf(code.variable(Type.INT), allToMerged(choice.options())), symbol);
            case OneOf(var index, var options) -> new OneOf(index, widenOptions(options, symbol));
            case Fixed _, Fields _ -> {
                List<MergedSymbol> options = widenOptions(List.of(merged), symbol);
                yield options.size() == 1 ? options.getFirst() : new OneOf(code.variable(Type.INT), options);
            }
        };
    }

    private List<MergedSymbol> widenOptions(List<MergedSymbol> known, Symbol symbol) {
        List<MergedSymbol> options = new ArrayList<>(known);
        for (Symbol reference : symbol.options()) {
            int place = placeOf(reference, options);
            if (place < 0) {
                options.add(toMerged(reference));
            } else if (!options.get(place).equals(new Fixed(reference))) {
                options.set(place, widenFields(options.get(place), contents(reference)));
            }
        }
        return options;
    }

    private MergedSymbol widenFields(MergedSymbol option, Struct struct) {
        Fields known = (Fields) (option instanceof Fixed(var host) ? toMerged(contents(host)) : option);
        List<MergedSymbol> fields = IntStream.range(0, known.fields().size())
                .mapToObj(i -> widen(known.fields().get(i), struct.fields().get(i)))
                .toList();
        return new Fields(known.skeleton(), fields);
    }

    /** Returns the index of the option that is this reference, or else of one that it can merge with, or else -1. */
    private static int placeOf(Symbol reference, List<MergedSymbol> options) {
        int same = options.indexOf(new Fixed(reference));
        for (int i = 0; same < 0 && i < options.size(); i++) {
            boolean merges = switch (options.get(i)) {
                case Fields(var skeleton, var _) ->
                    reference instanceof Struct struct
                            ? struct.skeleton().equals(skeleton)
                            : isValueLike(reference, skeleton);
                case Fixed(var host) -> reference instanceof Struct struct && isValueLike(host, struct);
                default -> false;
            };
            if (merges) {
                return i;
            }
        }
        return same;
    }

    /**
     * Tells whether a captured record or box can merge with one that the kernel made. That happens when a sum starts
     * from a captured zero.
     */
    private static boolean isValueLike(Symbol symbol, Struct struct) {
        return symbol instanceof Host(var path) && path.sample().getClass() == struct.type();
    }

    private Struct contents(Symbol reference) {
        return reference instanceof Host host ? new FieldAccess(translation).contents(host) : (Struct) reference;
    }

    private void assign(MergedSymbol merged, Symbol symbol) {
        switch (merged) {
            case Fixed _ -> {}
            case Phi(var variable) -> code.add(new Assign(variable, symbol.value()));
            case Fields(var _, var fields) -> {
                List<Symbol> values = contents(single(symbol)).fields();
                IntStream.range(0, fields.size()).forEach(i -> assign(fields.get(i), values.get(i)));
            }
            case OneOf(var index, var options) -> assignOption(index, options, symbol);
        }
    }

    private void assignOption(Variable index, List<MergedSymbol> options, Symbol symbol) {
        List<Integer> places = symbol.options().stream()
                .map(reference -> placeOf(reference, options))
                .toList();
        Value chosen = symbol instanceof Choice choice ? choice.index() : Value.of(0);
        code.add(new Assign(
                index,
                code.let(new Expression.Lookup(
                        chosen, places.stream().<Value>map(Value::of).toList()))));
        for (int place = 0; place < options.size(); place++) {
            int first = places.indexOf(place);
            if (first < 0) {
                clear(options.get(place));
                continue;
            }
            List<Symbol> there = new ArrayList<>();
            for (int i = 0; i < places.size(); i++) {
                there.add(symbol.options().get(places.get(i) == place ? i : first));
            }
            assign(options.get(place), new Choices(translation).choose(chosen, there));
        }
    }

    /** Folds a choice among references that all merge into the same fields. */
    private Symbol single(Symbol symbol) {
        if (!(symbol instanceof Choice(var index, var options))) {
            return symbol;
        }
        return new Choices(translation)
                .choose(index, options.stream().<Symbol>map(this::contents).toList());
    }

    /** Zeroes the variables of an object that this path lacks, so that any index among them is still in range. */
    private void clear(MergedSymbol merged) {
        switch (merged) {
            case Fixed _ -> {}
            case Phi(var variable) -> code.add(new Assign(variable, new Value.Constant(variable.type(), 0)));
            case Fields(var _, var fields) -> fields.forEach(this::clear);
            case OneOf(var index, var options) -> {
                clear(new Phi(index));
                options.forEach(this::clear);
            }
        }
    }
}
