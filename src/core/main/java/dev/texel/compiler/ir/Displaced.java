package dev.texel.compiler.ir;

/** An integer as {@code base + distance}, so that neighbouring indices can share the work on their base. */
public record Displaced(Value base, long distance) {
    /** Splits off the constant that a value adds last. Any other value is its own base. */
    public static Displaced of(Value value) {
        return value.source() instanceof Expression.Apply sum
                        && sum.op() == Op.ADD
                        && sum.operand(1) instanceof Value.Constant constant
                ? new Displaced(sum.operand(0), constant.bits())
                : new Displaced(value, 0);
    }
}
