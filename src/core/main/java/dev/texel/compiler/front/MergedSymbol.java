package dev.texel.compiler.front;

import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Variable;
import java.util.List;

/** A symbol where paths meet: what they agree on, and the variables that carry the rest. */
sealed interface MergedSymbol {
    /** The same on every path. */
    record Fixed(Symbol symbol) implements MergedSymbol {}

    /** A number that differs between the paths, and the variable that each of them assigns. */
    record Phi(Variable variable) implements MergedSymbol {}

    /** An object that has one {@linkplain Struct#skeleton skeleton} on every path, merged field by field. */
    record Fields(Struct skeleton, List<MergedSymbol> fields) implements MergedSymbol {}

    /** One of several kinds of reference. No option is itself a {@code OneOf}. */
    record OneOf(Variable index, List<MergedSymbol> options) implements MergedSymbol {}

    /** Returns the symbol that the variables now hold. */
    default Symbol read(Builder code) {
        return switch (this) {
            case Fixed(var symbol) -> symbol;
            case Phi(var variable) -> new Symbol.Scalar(code.read(variable));
            case Fields(var skeleton, var fields) -> skeleton.withFields(read(fields, code));
            case OneOf(var index, var options) -> new Symbol.Choice(code.read(index), read(options, code));
        };
    }

    static List<Symbol> read(List<MergedSymbol> symbols, Builder code) {
        return symbols.stream().map(merged -> merged.read(code)).toList();
    }
}
