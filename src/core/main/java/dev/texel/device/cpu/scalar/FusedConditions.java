package dev.texel.device.cpu.scalar;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The comparisons and negations that only the branch right after them uses. They are written as part of that branch, as
 * javac writes them, since the JIT optimizes a loop less well if its tests pass through a 0 or a 1.
 */
final class FusedConditions {
    private final Map<Value, Integer> uses = new HashMap<>();
    private final Set<Value> fused = new HashSet<>();

    FusedConditions(List<Statement> body) {
        Statement.visit(body, statement -> statement.operands().forEach(value -> uses.merge(value, 1, Integer::sum)));
        findIn(body);
    }

    boolean contains(Value condition) {
        return fused.contains(condition);
    }

    private void findIn(List<Statement> statements) {
        for (int i = 0; i < statements.size(); i++) {
            if (statements.get(i) instanceof Statement.If branch) {
                fuse(branch.condition(), statements.subList(0, i));
            }
            findIn(statements.get(i).body());
        }
    }

    private void fuse(Value condition, List<Statement> before) {
        if (!before.isEmpty()
                && before.getLast() instanceof Statement.Let(var temp)
                && temp.equals(condition)
                && uses.getOrDefault(condition, 0) == 1
                && temp.expression() instanceof Expression.Apply test
                && (test.op() == Op.NOT || test.op().isComparison())) {
            fused.add(condition);
            if (test.op() == Op.NOT) {
                fuse(test.operand(0), before.subList(0, before.size() - 1));
            }
        }
    }
}
