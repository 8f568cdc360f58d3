package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Computes the {@link MinMaxNetworks} on integer keys, which have the order of the floats that they stand for. Java's
 * minimum of floats takes every device several instructions, for the sake of NaN and -0, and that of integers takes
 * one. A NaN has no place in the order, but it wins every minimum and maximum, so an output is NaN if an input of it is.
 */
public final class IntegerNetworks extends Rewriter {
    private final MinMaxNetworks networks;

    /** For each node of the old body, its key in the new one. */
    private final Map<Value, Value> keys = new HashMap<>();

    private final Map<Value, Value> outputs = new HashMap<>();

    private IntegerNetworks(MinMaxNetworks networks) {
        this.networks = networks;
    }

    public static List<Statement> apply(List<Statement> body) {
        MinMaxNetworks networks = new MinMaxNetworks(body);
        return networks.isEmpty() ? body : new IntegerNetworks(networks).rewrite(body);
    }

    @Override
    protected boolean copy(Statement statement) {
        if (!(statement instanceof Statement.Let(var node)
                && networks.contains(node)
                && node.expression() instanceof Expression.Apply e)) {
            return super.copy(statement);
        }
        keys.put(node, code.apply(e.op(), key(e.operand(0)), key(e.operand(1))));
        if (networks.isOutput(node)) {
            outputs.put(node, output(node));
        }
        return true;
    }

    @Override
    protected Value value(Value old) {
        return networks.contains(old) ? Objects.requireNonNull(outputs.get(old)) : super.value(old);
    }

    private Value key(Value old) {
        return networks.contains(old) ? Objects.requireNonNull(keys.get(old)) : flipNegative(bits(old));
    }

    private Value bits(Value input) {
        return code.apply(Op.REINTERPRET, value(input));
    }

    /** Turns bits into a key, and back: the greater a negative float's magnitude, the less its key. */
    private Value flipNegative(Value bits) {
        Value sign = code.apply(Op.SHIFT_RIGHT, bits, Value.of(bits.type().bits() - 1));
        return code.apply(Op.XOR, bits, code.apply(Op.SHIFT_RIGHT_UNSIGNED, sign, Value.of(1)));
    }

    /** Only a NaN's magnitude is greater than infinity's. */
    private Value output(Value node) {
        boolean wide = node.type() == Type.DOUBLE;
        Value magnitude = wide ? Value.of(Long.MAX_VALUE) : Value.of(Integer.MAX_VALUE);
        Value infinity = code.apply(
                Op.REINTERPRET, wide ? Value.of(Double.POSITIVE_INFINITY) : Value.of(Float.POSITIVE_INFINITY));
        Value greatest = infinity;
        for (Value input : networks.inputsOf(node)) {
            greatest = code.apply(Op.MAX, greatest, code.apply(Op.AND, bits(input), magnitude));
        }
        Value isNumber = code.apply(Op.EQUAL, greatest, infinity);
        return code.apply(Op.REINTERPRET, code.select(isNumber, flipNegative(key(node)), greatest));
    }
}
