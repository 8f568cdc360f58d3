package dev.texel.compiler.front;

import static dev.texel.compiler.front.Symbol.Empty.NULL;

import dev.texel.compiler.front.Symbol.Choice;
import dev.texel.compiler.front.Symbol.Ref;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Value;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Compiles operations on a {@link Choice}: a reference that is not known until the kernel runs. */
final class Choices {
    private final Translation translation;
    private final Builder code;

    Choices(Translation translation) {
        this.translation = translation;
        this.code = translation.code;
    }

    /** Returns the symbol at an index, which must be in range. The symbols must all have one type. */
    Symbol choose(Value index, List<Symbol> symbols) {
        Symbol first = symbols.getFirst();
        if (index instanceof Value.Constant known) {
            return symbols.get((int) known.bits());
        }
        if (symbols.stream().allMatch(first::equals)) {
            return first;
        }
        if (first instanceof Scalar) {
            return new Scalar(lookup(index, symbols.stream().map(Symbol::value).toList()));
        }
        if (first instanceof Struct model
                && symbols.stream()
                        .allMatch(s ->
                                s instanceof Struct other && other.skeleton().equals(model.skeleton()))) {
            return model.withFields(IntStream.range(0, model.fields().size())
                    .mapToObj(i -> choose(
                            index,
                            symbols.stream()
                                    .map(s -> ((Struct) s).fields().get(i))
                                    .toList()))
                    .toList());
        }
        List<Symbol> options =
                symbols.stream().flatMap(s -> s.options().stream()).distinct().toList();
        return new Choice(
                lookup(index, symbols.stream().map(s -> placeIn(options, s)).toList()), options);
    }

    Symbol either(Value condition, Symbol ifTrue, Symbol ifFalse) {
        return choose(code.select(condition, Value.of(0), Value.of(1)), List.of(ifTrue, ifFalse));
    }

    /**
     * Applies a function to each reference that a symbol may be, and picks among the results with no branch. All of the
     * function's code therefore runs, so it must neither fail nor have an effect.
     */
    Symbol map(Symbol symbol, UnaryOperator<Symbol> function) {
        return symbol instanceof Choice(var index, var options)
                ? choose(index, options.stream().map(function).toList())
                : function.apply(symbol);
    }

    /** Compiles an action once for each reference that a symbol may be, with a branch to the right one. */
    Symbol split(Symbol symbol, UnaryOperator<Symbol> action) {
        if (!(symbol instanceof Choice(var index, var options))) {
            return action.apply(symbol);
        }
        JoinPoint end = new JoinPoint(translation);
        return end.after(() -> {
                    for (int i = 0; i < options.size() - 1; i++) {
                        Symbol option = options.get(i);
                        translation.when(is(index, i), () -> end.arrive(List.of(action.apply(option))));
                    }
                    end.arrive(List.of(action.apply(options.getLast())));
                })
                .orElseThrow(Translation.Unreachable::new)
                .getFirst();
    }

    /**
     * Changes the contents of one of the kernel's own objects, with no branch. Thousands of small branches, each with
     * its own variables, can keep a driver's compiler busy for minutes.
     */
    void update(Symbol object, UnaryOperator<Struct> change) {
        List<Symbol> options = object.options();
        for (int i = 0; i < options.size(); i++) {
            Ref ref = (Ref) options.get(i);
            Struct old = translation.heap.get(ref);
            Symbol changed = change.apply(old);
            if (object instanceof Choice choice) {
                changed = either(is(choice.index(), i), changed, old);
            }
            translation.heap = translation.heap.with(ref, (Struct) changed);
        }
    }

    /** Fails the run where a reference is null, and returns the references that remain. */
    Symbol nonNull(Symbol symbol) {
        return require(symbol, option -> option != NULL, "NullPointerException");
    }

    /** Fails the run where a reference is neither null nor of a type, and returns the references that remain. */
    Symbol cast(Symbol symbol, Class<?> type, String thrown) {
        return require(symbol, option -> option == NULL || Types.isInstance(option, type, translation.heap), thrown);
    }

    /** Fails the run where a reference is not of a kind, and returns the references that remain. */
    Symbol require(Symbol symbol, Predicate<Symbol> kind, String thrown) {
        if (symbol.options().stream().allMatch(kind)) {
            return symbol;
        }
        Symbol allowed = symbol.options().stream().filter(kind).findFirst().orElseThrow(() -> translation.fail(thrown));
        translation.when(code.not(test(symbol, kind)), () -> {
            throw translation.fail(thrown);
        });
        return map(symbol, option -> kind.test(option) ? option : allowed);
    }

    /** Returns whether a reference is of a kind, as a boolean of the IR. */
    Value test(Symbol symbol, Predicate<Symbol> kind) {
        return is(
                map(symbol, option -> new Scalar(Value.of(kind.test(option) ? 1 : 0)))
                        .value(),
                1);
    }

    Value is(Value number, int expected) {
        return code.apply(Op.EQUAL, number, Value.of(expected));
    }

    private Value placeIn(List<Symbol> all, Symbol symbol) {
        List<Value> places = symbol.options().stream()
                .<Value>map(option -> Value.of(all.indexOf(option)))
                .toList();
        return symbol instanceof Choice choice ? lookup(choice.index(), places) : places.getFirst();
    }

    private Value lookup(Value index, List<Value> values) {
        if (values.size() == 2 && !values.equals(List.of(Value.of(0), Value.of(1)))) {
            return code.select(is(index, 0), values.getFirst(), values.getLast());
        }
        return code.let(new Expression.Lookup(index, values));
    }
}
