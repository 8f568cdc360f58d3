package dev.texel.compiler.ptx;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.pass.Rewriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Passes floating zeros as arguments, where a driver could lose their sign. NVIDIA's assembler (CUDA 13.0) takes a
 * constant -0 in a select for +0: it turns {@code c ? -1f : -0f} into a conversion of -1 or 0, and drops the
 * {@code abs} of {@code c ? 1f : -0f}. So no -0 is left as a constant. Nor is a +0 that is selected or assigned, since
 * the assembler might negate it.
 */
public final class HiddenZeros extends Rewriter {
    private static final List<Value.Constant> ZEROS = List.of(Value.of(0f), Value.of(-0f), Value.of(0d), Value.of(-0d));

    private final Map<Value, Value> arguments = new HashMap<>();

    private HiddenZeros(Function<Value.Constant, Value> argumentFor) {
        ZEROS.forEach(zero -> arguments.put(zero, argumentFor.apply(zero)));
    }

    /** Rewrites a body, given a way to make an argument that always holds a constant. */
    public static List<Statement> apply(List<Statement> body, Function<Value.Constant, Value> argumentFor) {
        return new HiddenZeros(argumentFor).rewrite(body);
    }

    @Override
    protected Value input(Value value) {
        return value instanceof Value.Constant constant && constant.bits() != 0 ? hidden(value) : value;
    }

    @Override
    protected Value let(Expression expression) {
        boolean selects = expression instanceof Expression.Apply apply && apply.op() == Op.SELECT;
        return super.let(selects ? expression.map(this::hidden) : expression);
    }

    @Override
    protected boolean copy(Statement statement) {
        return super.copy(
                statement instanceof Statement.Assign(var variable, var value)
                        ? new Statement.Assign(variable, hidden(value))
                        : statement);
    }

    private Value hidden(Value value) {
        return arguments.getOrDefault(value, value);
    }
}
