package dev.texel.compiler.ir;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a {@link Value.Temp} is computed from. */
public sealed interface Expression {
    Type type();

    List<Value> operands();

    record Apply(Op op, Type type, List<Value> operands) implements Expression {
        /** Tells whether this divides integers, which is the only operation that needs a check before it. */
        public boolean dividesIntegers() {
            return (op == Op.DIVIDE || op == Op.REMAINDER) && !type.isFloating();
        }

        public Value operand(int index) {
            return operands.get(index);
        }

        /** Returns a, if this is {@code wanted(a, b)}. */
        public Optional<Value> operandBeside(Op wanted, Value b) {
            return op == wanted && operand(1).equals(b) ? Optional.of(operand(0)) : Optional.empty();
        }
    }

    /** The value that a variable has now. */
    record Read(Variable variable) implements Expression {
        @Override
        public Type type() {
            return variable.type();
        }

        @Override
        public List<Value> operands() {
            return List.of();
        }
    }

    /** One of several values of a type, by an int that is in range. They are mostly arguments or constants. */
    record Lookup(Value index, List<Value> options) implements Expression {
        @Override
        public Type type() {
            return options.getFirst().type();
        }

        @Override
        public List<Value> operands() {
            return Stream.concat(Stream.of(index), options.stream()).toList();
        }
    }

    /** Bytes of memory; fewer than four are extended with zeros. */
    record Load(Location location) implements Expression {
        @Override
        public Type type() {
            return location.type();
        }

        @Override
        public List<Value> operands() {
            return location.operands();
        }
    }

    /** A fetch by the texture unit. Its operands are the arguments of the method of {@code View} that it stands for. */
    record Fetch(Kind kind, Pick texture, List<Value> arguments) implements Expression {
        /** The methods of {@code View}. */
        public enum Kind {
            /** Takes x, y, z and the layer. */
            SAMPLE,
            /** Takes x, y, z, the layer and the level of detail. */
            SAMPLE_LOD,
            /** Takes x, y and the channel, which is a constant. */
            GATHER,
            /** Takes the index. */
            FETCH
        }

        @Override
        public Type type() {
            return Type.TEXEL;
        }

        @Override
        public List<Value> operands() {
            return Stream.concat(Stream.of(texture.index()), arguments.stream()).toList();
        }
    }

    /** One of the four words of a fetch, or in the CPU's vector code one of the two of a loaded long. */
    record Word(Value texel, int index) implements Expression {
        @Override
        public Type type() {
            return Type.INT;
        }

        @Override
        public List<Value> operands() {
            return List.of(texel);
        }
    }

    /**
     * Gives its value if that passes a check, and otherwise fails the launch. After a failure a back end may stop the
     * index, or go on with a harmless value, provided that the index then stores nothing and still ends.
     */
    sealed interface Check extends Expression {
        Value value();

        /** Returns the position in {@link Program#sites()}. */
        int site();

        @Override
        default Type type() {
            return value().type();
        }
    }

    /** Fails unless the value is below the limit, both of one type and taken as unsigned. The harmless value is 0. */
    record InRange(Value value, Value limit, int site) implements Check {
        @Override
        public List<Value> operands() {
            return List.of(value, limit);
        }
    }

    /** Fails if a divisor is 0. The harmless value is 1. */
    record NonZero(Value value, int site) implements Check {
        @Override
        public List<Value> operands() {
            return List.of(value);
        }
    }

    /** Returns the same expression over other operands. */
    default Expression map(UnaryOperator<Value> change) {
        return switch (this) {
            case Apply e ->
                new Apply(e.op(), e.type(), e.operands().stream().map(change).toList());
            case Read e -> e;
            case Lookup e ->
                new Lookup(
                        change.apply(e.index()),
                        e.options().stream().map(change).toList());
            case Load e -> new Load(e.location().map(change));
            case Fetch e ->
                new Fetch(
                        e.kind(),
                        e.texture().map(change),
                        e.arguments().stream().map(change).toList());
            case Word e -> new Word(change.apply(e.texel()), e.index());
            case InRange e -> new InRange(change.apply(e.value()), change.apply(e.limit()), e.site());
            case NonZero e -> new NonZero(change.apply(e.value()), e.site());
        };
    }
}
