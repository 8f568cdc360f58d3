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
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A loop's int that rises from a start by a constant step. Once it has passed the loop's test, it lies between its
 * start and the end that it was tested against.
 *
 * @param slack 1 if it stays below the end, and 0 if it may equal it
 */
public record InductionVariable(Value value, Value start, Value end, int slack, long step) {
    /** Returns the assignments to each variable of a body, in order. */
    public static Map<Variable, List<Statement.Assign>> assignsIn(List<Statement> body) {
        return Statement.all(body)
                .filter(Statement.Assign.class::isInstance)
                .map(Statement.Assign.class::cast)
                .collect(Collectors.groupingBy(Statement.Assign::variable));
    }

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

    public Variable variable() {
        return ((Expression.Read) ((Value.Temp) value).expression()).variable();
    }

    /** Returns the greatest end at which the counter is sure to fail its test before it overflows. */
    public int lastSafeEnd() {
        return (int) (Integer.MAX_VALUE - step + slack);
    }

    /** Tells whether the loop cannot start again without having stepped this counter. */
    public boolean stepsInEveryTurn(Statement.Loop loop, Map<Variable, List<Statement.Assign>> assigns) {
        return stepsBefore(
                new Statement.Jump(loop.label()),
                Objects.requireNonNull(assigns.get(variable())).getLast(),
                loop.body());
    }

    private static boolean stepsBefore(Statement.Jump again, Statement.Assign step, List<Statement> statements) {
        return statements.stream()
                .takeWhile(statement -> !statement.equals(step))
                .allMatch(statement -> !statement.equals(again) && stepsBefore(again, step, statement.body()));
    }
}
