package dev.texel.compiler.analysis;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A loop's int that rises from a start by a constant step. Once it has passed the loop's test, it lies between its
 * start and the end that it was tested against.
 *
 * @param slack 1 if it stays below the end, and 0 if it may equal it
 */
public record InductionVariable(Value value, Value start, Value end, int slack, long step) {
    /** Returns the counter that a branch tests, if the branch stands directly in a loop's body and leaves the loop. */
    public static Optional<InductionVariable> testedBy(
            Statement.If exit, Statement.Loop loop, Map<Variable, List<Statement.Assign>> assigns) {
        if (!(exit.body().getLast() instanceof Statement.Jump(var target) && !target.equals(loop.label()))
                || !(exit.condition().source() instanceof Apply not && not.op() == Op.NOT)
                || !(not.operand(0).source() instanceof Apply test
                        && (test.op() == Op.LESS || test.op() == Op.LESS_OR_EQUAL))
                || !(test.operand(0).source() instanceof Expression.Read(var variable)
                        && variable.type() == Type.INT)) {
            return Optional.empty();
        }
        Value value = test.operand(0);
        List<Statement> rest =
                loop.body().subList(loop.body().indexOf(exit) + 1, loop.body().size());
        List<Statement.Assign> all = assigns.getOrDefault(variable, List.of());
        boolean stepsOnce = all.size() == 2
                && loop.body().contains(new Statement.Let((Value.Temp) value))
                && Statement.all(List.of(loop)).noneMatch(all.getFirst()::equals)
                && Statement.all(rest).anyMatch(all.getLast()::equals);
        return stepsOnce
                        && all.getLast().value().source() instanceof Apply next
                        && next.op() == Op.ADD
                        && next.operand(0).equals(value)
                        && next.operand(1) instanceof Value.Constant(var _, long step)
                        && step > 0
                ? Optional.of(new InductionVariable(
                        value, all.getFirst().value(), test.operand(1), test.op() == Op.LESS ? 1 : 0, step))
                : Optional.empty();
    }
}
