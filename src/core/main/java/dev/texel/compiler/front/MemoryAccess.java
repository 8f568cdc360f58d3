package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.front.ParallelNest.Use;
import dev.texel.compiler.front.Symbol.Host;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.data.memory.Memory;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.Function;

/** Compiles the accessors of {@link Memory}. Each method takes the arguments of the accessor, the receiver first. */
final class MemoryAccess {
    private static final Field ELEMENT_BYTES = Members.field(Memory.class, "elementBytes");
    private static final Value ZERO = Value.of(0);

    private final Translation translation;

    MemoryAccess(Translation translation) {
        this.translation = translation;
    }

    Symbol load(List<Symbol> arguments, int bytes) {
        return withPick(arguments.getFirst(), memory -> new Scalar(load(location(memory, arguments, bytes))));
    }

    /** Loads a whole element of a row, from memories whose elements are equally large. */
    Value element(Symbol memory, Value index) {
        int bytes = (int) ((Value.Constant) elementBytes(memory)).bits();
        return load(new Location(pick(memory), index, ZERO, ZERO, ZERO, bytes));
    }

    void store(List<Symbol> arguments, int bytes) {
        withPick(arguments.getFirst(), memory -> {
            Location at = noted(Use.STORE, location(memory, arguments, bytes));
            translation.code.add(
                    new Statement.Store(at, List.of(arguments.getLast().value())));
            return Symbol.Empty.UNUSED;
        });
    }

    void add(List<Symbol> arguments) {
        Value amount = arguments.getLast().value();
        withPick(arguments.getFirst(), memory -> {
            Location at = new Location(
                    memory,
                    arguments.get(1).value(),
                    ZERO,
                    ZERO,
                    ZERO,
                    amount.type().bits() / Byte.SIZE);
            translation.code.add(new Statement.AtomicAdd(noted(Use.ATOMIC, at), amount));
            return Symbol.Empty.UNUSED;
        });
    }

    void noteSampled(List<Symbol> arguments) {
        arguments.getFirst().options().forEach(memory -> translation.resources.noteSampled(((Host) memory).path()));
    }

    private Value load(Location at) {
        return translation.code.let(new Expression.Load(noted(Use.LOAD, at)));
    }

    private Location noted(Use use, Location wide) {
        Location at = translation.code.narrowed(wide);
        translation.nest.note(use, at);
        return at;
    }

    private static Location location(Pick memory, List<Symbol> a, int bytes) {
        return new Location(
                memory,
                a.get(1).value(),
                a.get(2).value(),
                a.get(3).value(),
                a.get(4).value(),
                bytes);
    }

    /** Emits one access if all the memories that a symbol may be have elements of one size, and else one for each. */
    private Symbol withPick(Symbol memory, Function<Pick, Symbol> access) {
        return elementBytes(memory) instanceof Value.Constant
                ? access.apply(pick(memory))
                : new Choices(translation).split(memory, option -> access.apply(pick(option)));
    }

    private Value elementBytes(Symbol memory) {
        return new FieldAccess(translation).get(memory, ELEMENT_BYTES).value();
    }

    private Pick pick(Symbol memory) {
        return translation.resources.pickMemory(memory);
    }
}
