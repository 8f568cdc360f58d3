package dev.texel.compiler.front;

import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Variable;
import java.util.List;

/** A symbol where paths meet: what they agree on, and the variables that carry the rest. */
sealed interface MergedSymbol {
    /** The same on every path. */
    record Fixed(Symbol symbol) implements MergedSymbol {}

    record Cell(Variable variable) implements MergedSymbol {}

    record Fields(Struct layout, List<MergedSymbol> fields) implements MergedSymbol {}

    /** One of several kinds of reference. None is itself of this form. */
    record OneOf(Variable index, List<MergedSymbol> options) implements MergedSymbol {}

    /** Returns the symbol that the variables now hold. */
    default Symbol read(Builder code) {
        return switch (this) {
            case Fixed(var symbol) -> symbol;
            case Cell(var variable) -> new Symbol.Scalar(code.read(variable));
            case Fields(var layout, var fields) -> layout.withFields(read(fields, code));
            case OneOf(var index, var options) -> new Symbol.Choice(code.read(index), read(options, code));
        };
    }

    static List<Symbol> read(List<MergedSymbol> patterns, Builder code) {
        return patterns.stream().map(pattern -> pattern.read(code)).toList();
    }
}
