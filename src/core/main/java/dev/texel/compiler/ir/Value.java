package dev.texel.compiler.ir;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An operand. Outside generated code a value is carried as the bits of a long: 32-bit types sign-extended, floats as
 * their raw bits, booleans as 0 or 1.
 */
public sealed interface Value {
    Constant FALSE = new Constant(Type.BOOL, 0);
    Constant TRUE = new Constant(Type.BOOL, 1);

    Type type();

    /** Returns what a temp is computed from, and null for any other value. */
    @Nullable
    Expression source();

    /** Returns a, if this is computed as {@code op(a, b)}. */
    Optional<Value> operandBeside(Op op, Value b);

    static Constant of(int value) {
        return new Constant(Type.INT, value);
    }

    static Constant of(long value) {
        return new Constant(Type.LONG, value);
    }

    static Constant of(float value) {
        return new Constant(Type.FLOAT, Float.floatToRawIntBits(value));
    }

    static Constant of(double value) {
        return new Constant(Type.DOUBLE, Double.doubleToRawLongBits(value));
    }

    /** A value that the body does not compute. */
    sealed interface Given extends Value {
        @Override
        default @Nullable Expression source() {
            return null;
        }

        @Override
        default Optional<Value> operandBeside(Op op, Value b) {
            return Optional.empty();
        }
    }

    record Constant(Type type, long bits) implements Given {}

    /** A number that the host supplies at each launch. */
    record Argument(Type type, int slot) implements Given {}

    /** The position, along one axis of the index space, at which the body is running. */
    record Index(Type type, int axis) implements Given {}

    /** The length of an axis of the index space. Only tiled programs use it. */
    record Extent(Type type, int axis) implements Given {}

    /**
     * The result of one {@link Statement.Let}. It is visible to the statements that follow in the same list, and to
     * those nested in them, and nowhere else.
     */
    final class Temp implements Value {
        private final int id;
        private final Expression expression;
        private final Type type;

        Temp(int id, Expression expression) {
            this.id = id;
            this.expression = expression;
            this.type = expression.type();
        }

        /**
         * Returns a number that no other temp, variable or label of the program has. Later ones have greater numbers.
         */
        public int id() {
            return id;
        }

        public Expression expression() {
            return expression;
        }

        @Override
        public Expression source() {
            return expression;
        }

        @Override
        public Optional<Value> operandBeside(Op op, Value b) {
            return expression instanceof Expression.Apply e ? e.operandBeside(op, b) : Optional.empty();
        }

        @Override
        public Type type() {
            return type;
        }

        @Override
        public String toString() {
            return "t" + id;
        }
    }
}
