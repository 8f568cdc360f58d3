package dev.texel.compiler.opencl;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Value.Constant;
import dev.texel.compiler.pass.Rewriter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Keeps a driver from recognizing an integer's absolute value. NVIDIA's assembler (CUDA 13.0) holds that this is never
 * negative, though the least integer's is, and the compiler before it finds one in each of the usual ways of writing
 * it. Those negate the number, invert it, or spread its sign over a word. So each is done with a zero that is an argument.
 */
public final class HiddenNegations extends Rewriter {
    private final Map<Type, Value> zeros;

    private HiddenNegations(Function<Constant, Value> argumentFor) {
        zeros = Map.of(Type.INT, argumentFor.apply(Value.of(0)), Type.LONG, argumentFor.apply(Value.of(0L)));
    }

    /** Rewrites a body, given a way to make an argument that always holds a constant. */
    public static List<Statement> apply(List<Statement> body, Function<Constant, Value> argumentFor) {
        return new HiddenNegations(argumentFor).rewrite(body);
    }

    @Override
    protected Value let(Expression expression) {
        Value zero = zeros.get(expression.type());
        if (zero == null || !(expression instanceof Apply e)) {
            return super.let(expression);
        }
        Value a = e.operand(0);
        return switch (e.op()) {
            case ABS -> code.apply(Op.MAX, a, code.apply(Op.SUBTRACT, zero, a));
            case NEGATE -> code.apply(Op.SUBTRACT, zero, a);
            case SUBTRACT -> is(a, 0) ? code.apply(Op.SUBTRACT, zero, e.operand(1)) : super.let(e);
            case MULTIPLY -> is(e.operand(1), -1) ? code.apply(Op.SUBTRACT, zero, a) : super.let(e);
            case XOR -> is(e.operand(1), -1) ? code.apply(Op.XOR, super.let(e), zero) : super.let(e);
            case SHIFT_RIGHT ->
                is(e.operand(1), e.type().bits() - 1) ? code.apply(Op.XOR, super.let(e), zero) : super.let(e);
            default -> super.let(e);
        };
    }

    private static boolean is(Value value, long number) {
        return value instanceof Constant constant && constant.bits() == number;
    }
}
