package dev.texel.compiler.ir;

/**
 * A pure operation, with exactly Java's result: see {@link Evaluator}. Which NaN a floating operation gives is left
 * open. Operands have the result's type, except where noted.
 */
public enum Op {
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** An integer divisor is never 0. The least integer divided by -1 is itself. */
    DIVIDE,
    /** Integers only, by a divisor that is never 0. */
    REMAINDER,
    NEGATE,
    ABS,
    /** As {@link Math#min}: a NaN wins, and -0 is below +0. */
    MIN,
    MAX,
    /** On integers and booleans, as are the next two. */
    AND,
    OR,
    XOR,
    /** Booleans only. */
    NOT,
    /** The count is an int, and the builder has masked it to less than the width. The next two are alike. */
    SHIFT_LEFT,
    SHIFT_RIGHT,
    SHIFT_RIGHT_UNSIGNED,
    /** The upper half of the product of two signed longs. */
    MULTIPLY_HIGH,
    /** From an int or long to an int, as is the next. */
    LEADING_ZEROS,
    BIT_COUNT,
    SQRT,
    FLOOR,
    CEIL,
    RINT,
    FMA,
    /** From two numbers to a boolean, false for a NaN, as are the next two. */
    EQUAL,
    LESS,
    LESS_OR_EQUAL,
    /** A boolean, the value if it holds, and the value if not. The values may be booleans too. */
    SELECT,
    /** Java's cast between int, long, float and double: to an integer it saturates, and NaN gives 0. */
    CONVERT,
    /** The same bits, between int and float or between long and double. */
    REINTERPRET,
    /** From a float to an int whose low 16 bits are the nearest half-precision number, and whose others are 0. */
    TO_HALF,
    /** From the low 16 bits of an int to a float. */
    FROM_HALF;

    public boolean isComparison() {
        return this == EQUAL || this == LESS || this == LESS_OR_EQUAL;
    }

    public boolean isShift() {
        return this == SHIFT_LEFT || this == SHIFT_RIGHT || this == SHIFT_RIGHT_UNSIGNED;
    }

    boolean isCommutative() {
        return switch (this) {
            case ADD, MULTIPLY, MIN, MAX, AND, OR, XOR, EQUAL -> true;
            default -> false;
        };
    }
}
