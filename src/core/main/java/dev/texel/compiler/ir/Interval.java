package dev.texel.compiler.ir;

/**
 * The least and the greatest that a value can be, and the rules by which an {@link Op} carries such ranges from its
 * operands to its result. The ends are bits, as {@link Value} describes them. An interval is mutable, and nothing here
 * allocates, because launches use it.
 *
 * <p>A floating interval does not tell the two zeros apart. It is one number, or has two finite ends, or has NaN at
 * both ends, which means that the value may be anything.
 */
public final class Interval {
    private Type type = Type.INT;
    private long least;
    private long most;

    public long least() {
        return least;
    }

    public long most() {
        return most;
    }

    /** Becomes one number. */
    public void set(Type newType, long bits) {
        assign(newType, bits, bits);
    }

    /** Becomes a range of integers. Ends that the type cannot hold may have wrapped round to anything. */
    public void set(Type newType, long newLeast, long newMost) {
        if (newType == Type.INT && !(isInt(newLeast) && isInt(newMost))) {
            setAny(newType);
        } else {
            assign(newType, newLeast, newMost);
        }
    }

    /** Becomes every value of a type. */
    public void setAny(Type newType) {
        switch (newType) {
            case BOOL -> assign(newType, 0, 1);
            case INT -> assign(newType, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case LONG -> assign(newType, Long.MIN_VALUE, Long.MAX_VALUE);
            case FLOAT -> set(newType, Float.floatToRawIntBits(Float.NaN));
            case DOUBLE -> set(newType, Double.doubleToRawLongBits(Double.NaN));
            case TEXEL -> throw new IllegalArgumentException("a texel has no range");
        }
    }

    /**
     * Becomes a range that holds every result of an operation. Operands that it does not have are ignored, and this
     * interval may be one of the operands.
     */
    public void apply(Op op, Type to, Interval a, Interval b, Interval c) {
        boolean followed = switch (op) {
            case FLOOR, CEIL, RINT, MIN, MAX -> rising(op, to, a, b);
            case CONVERT -> !a.mayBeNaN() && rising(op, to, a, b);
            case ADD -> a.isSmall() && b.isSmall() && rising(op, to, a, b);
            case SUBTRACT -> a.isSmall() && b.isSmall() && between(op, a.type, to, a.least, b.most, a.most, b.least);
            case NEGATE -> a.isSmall() && between(op, a.type, to, a.most, 0, a.least, 0);
            case LESS, LESS_OR_EQUAL ->
                !a.mayBeNaN() && !b.mayBeNaN() && between(op, a.type, to, a.most, b.least, a.least, b.most);
            case ABS -> a.isSmall() && !a.mayBeZero() && atCorners(op, to, a, a, a);
            case MULTIPLY -> a.isSmall() && b.isSmall() && atCorners(op, to, a, b, b);
            case DIVIDE -> a.isSmall() && !b.mayBeZero() && atCorners(op, to, a, b, b);
            case FMA, SELECT -> atCorners(op, to, a, b, c);
            case REMAINDER -> b.least > 0 && (a.least >= 0 ? fromZeroTo(to, b.most - 1) : aroundZero(to, b.most - 1));
            case AND ->
                b.least >= 0 ? fromZeroTo(to, b.most) : b.isPoint() && roundsDown(b.least) && rising(op, to, a, b);
            case SHIFT_LEFT -> a.isSmall() && b.isWithin(0, Integer.SIZE - 1) && atCorners(op, to, a, b, b);
            case SHIFT_RIGHT -> b.isWithin(0, to.bits() - 1) && atCorners(op, to, a, b, b);
            case SHIFT_RIGHT_UNSIGNED ->
                a.least >= 0
                        ? b.isWithin(0, to.bits() - 1) && atCorners(op, to, a, b, b)
                        : b.isWithin(1, to.bits() - 1) && fromZeroTo(to, -1L >>> (Long.SIZE - to.bits() + b.least));
            default -> false;
        };
        if (!followed) {
            setAny(to);
        }
    }

    /** Follows an operation that rises with each of its operands. */
    private boolean rising(Op op, Type to, Interval a, Interval b) {
        return between(op, a.type, to, a.least, b.least, a.most, b.most);
    }

    /**
     * Follows an operation whose result is least at one pair of operands and greatest at another. Rounding keeps that
     * order, so floats need no margin. An infinity or a NaN does not, and then this returns false.
     */
    private boolean between(Op op, Type from, Type to, long lowA, long lowB, long highA, long highB) {
        long low = evaluate(op, from, to, lowA, lowB, 0);
        long high = evaluate(op, from, to, highA, highB, 0);
        set(to, low, high);
        return isFinite(to, low) && isFinite(to, high);
    }

    /** Does the same where the result only rises or only falls with each operand, but which depends on the others. */
    private boolean atCorners(Op op, Type to, Interval a, Interval b, Interval c) {
        int operands = op == Op.FMA || op == Op.SELECT ? 0b111 : op == Op.ABS ? 0b001 : 0b011;
        int ranging = operands & ((a.isPoint() ? 0 : 1) | (b.isPoint() ? 0 : 2) | (c.isPoint() ? 0 : 4));
        long low = evaluate(op, a.type, to, a.least, b.least, c.least);
        long high = low;
        boolean finite = isFinite(to, low);
        // This visits the other subsets of the operands that have two ends, and takes those at their upper ends.
        for (int corner = ranging; corner != 0; corner = (corner - 1) & ranging) {
            long value = evaluate(op, a.type, to, a.end(corner & 1), b.end(corner & 2), c.end(corner & 4));
            low = isBelow(to, value, low) ? value : low;
            high = isBelow(to, high, value) ? value : high;
            finite &= isFinite(to, value);
        }
        set(to, low, high);
        return finite;
    }

    /** Computes ints as longs, in which an overflow shows. */
    private static long evaluate(Op op, Type from, Type to, long a, long b, long c) {
        Type wide = from == Type.INT ? Type.LONG : from;
        return Evaluator.apply(op, wide, to == Type.INT && wide == Type.LONG ? Type.LONG : to, a, b, c);
    }

    private boolean fromZeroTo(Type to, long newMost) {
        set(to, 0, newMost);
        return true;
    }

    private boolean aroundZero(Type to, long distance) {
        set(to, -distance, distance);
        return true;
    }

    private void assign(Type newType, long newLeast, long newMost) {
        type = newType;
        least = newLeast;
        most = newMost;
    }

    private long end(int upper) {
        return upper == 0 ? least : most;
    }

    private boolean isPoint() {
        return least == most;
    }

    public boolean isWithin(long low, long high) {
        return least >= low && most <= high;
    }

    /** Tells whether arithmetic on two such ranges cannot overflow a long. */
    private boolean isSmall() {
        return type != Type.LONG || (isInt(least) && isInt(most));
    }

    private boolean mayBeNaN() {
        return type.isFloating() && Double.isNaN(Evaluator.widen(type, least));
    }

    private boolean mayBeZero() {
        return !isBelow(type, 0, least) && !isBelow(type, most, 0);
    }

    /** Tells whether a mask clears just the lowest bits, as -8 does. */
    public static boolean roundsDown(long mask) {
        return mask == -Long.lowestOneBit(mask);
    }

    private static boolean isInt(long value) {
        return value == (int) value;
    }

    private static boolean isFinite(Type type, long bits) {
        return !type.isFloating() || Double.isFinite(Evaluator.widen(type, bits));
    }

    private static boolean isBelow(Type type, long a, long b) {
        return type.isFloating() ? Evaluator.widen(type, a) < Evaluator.widen(type, b) : a < b;
    }
}
