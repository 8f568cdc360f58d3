package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.List;
import java.util.Map;

/** Replaces each use of some clamps with the operand that the caller knows the clamp to let through. */
public final class ClampRemoval extends Rewriter {
    private final Map<Value, Value> unclamped;

    private ClampRemoval(Map<Value, Value> unclamped) {
        this.unclamped = unclamped;
    }

    public static List<Statement> apply(List<Statement> body, Map<Value, Value> unclamped) {
        return new ClampRemoval(unclamped).rewrite(body);
    }

    @Override
    protected Value value(Value old) {
        Value operand = unclamped.get(old);
        return operand != null ? value(operand) : super.value(old);
    }
}
