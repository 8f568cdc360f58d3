package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Cuts a body at its barriers, for a device that cannot leave an index waiting in the middle of one. Phase 0 starts at
 * the top, and each other phase after a barrier. Every phase runs to whichever barrier comes next, or to the end.
 *
 * <p>The phases share their variables, and no temp. A value that crosses a barrier is computed again if that is cheap,
 * and otherwise gets a variable.
 */
public final class BarrierPhases extends Rewriter {
    /** What follows the last phase. */
    public static final int END = -1;

    /** The most operations in a row that a phase repeats, rather than keep their result. */
    private static final int DEEPEST_REPEATED = 4;

    /** For each phase, all that could run from its start on. */
    private final List<List<Statement>> continuations = new ArrayList<>();

    private final List<Integer> sites = new ArrayList<>();
    private final IdentityHashMap<Statement, Integer> phaseAfter = new IdentityHashMap<>();
    private final Map<Value, Variable> kept = new HashMap<>();
    private final Set<Value> definedInPhase = new HashSet<>();
    private final Variable next = code.variable(Type.INT);
    /** Labels that are not the body's own have negative numbers. */
    private final Label endOfPhase = new Label(-1);

    private final List<List<Statement>> phases;

    public BarrierPhases(List<Statement> body) {
        continuations.add(body);
        findBarriers(body, UnaryOperator.identity());
        // The first round only finds the temps that later phases need, which the second then keeps.
        continuations.forEach(this::phase);
        phases = continuations.stream().map(this::phase).toList();
    }

    public List<List<Statement>> phases() {
        return phases;
    }

    /** Returns the variable in which a phase leaves the number of the next. It holds {@link #END} after a failure. */
    public Variable next() {
        return next;
    }

    /** Returns the sites of the barriers. Phase 1 follows the first. */
    public List<Integer> sites() {
        return sites;
    }

    /** Notes what follows each barrier among some statements, given a way to add what follows those. */
    private void findBarriers(List<Statement> statements, UnaryOperator<List<Statement>> withRest) {
        for (int i = 0; i < statements.size(); i++) {
            Statement statement = statements.get(i);
            List<Statement> rest = statements.subList(i + 1, statements.size());
            if (statement instanceof Statement.Barrier(int site)) {
                phaseAfter.put(statement, continuations.size());
                sites.add(site);
                continuations.add(withRest.apply(rest));
            } else if (!statement.body().isEmpty()) {
                findBarriers(statement.body(), part -> withRest.apply(joined(resumed(statement, part), rest)));
            }
        }
    }

    /** Returns what is left to do of a statement, given what is left of its body. */
    private static List<Statement> resumed(Statement statement, List<Statement> part) {
        return switch (statement) {
            case Statement.Block block -> List.of(new Statement.Block(block.label(), part));
            case Statement.Loop loop -> {
                // In the rest of this turn, a jump to the loop's label goes forward, to a whole copy of the loop.
                Label after = new Label(-2 - loop.label().id());
                Statement turn = new Statement.Block(loop.label(), joined(part, List.of(new Statement.Jump(after))));
                yield List.of(new Statement.Block(after, List.of(turn, loop)));
            }
            default -> part;
        };
    }

    private static List<Statement> joined(List<Statement> first, List<Statement> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private List<Statement> phase(List<Statement> continuation) {
        definedInPhase.clear();
        return code.nested(() -> {
            code.add(new Statement.Assign(next, Value.of(END)));
            copy(new Statement.Block(endOfPhase, continuation));
        });
    }

    @Override
    protected boolean copy(Statement statement) {
        if (statement instanceof Statement.Barrier) {
            code.add(new Statement.Assign(next, Value.of(Objects.requireNonNull(phaseAfter.get(statement)))));
            return super.copy(new Statement.Jump(endOfPhase));
        }
        boolean goesOn = super.copy(statement);
        if (statement instanceof Statement.Let(var temp)) {
            definedInPhase.add(temp);
            Variable keeper = kept.get(temp);
            if (keeper != null) {
                code.add(new Statement.Assign(keeper, value(temp)));
            }
        }
        return goesOn;
    }

    @Override
    protected Value value(Value old) {
        if (!(old instanceof Value.Temp temp) || definedInPhase.contains(temp)) {
            return super.value(old);
        }
        // No variable can hold a texel, but a texture does not change during a launch.
        return temp.type() == Type.TEXEL || isCheap(temp, DEEPEST_REPEATED)
                ? code.let(temp.expression().map(this::value))
                : code.read(kept.computeIfAbsent(temp, _ -> code.variable(temp.type())));
    }

    private static boolean isCheap(Value value, int depth) {
        return value instanceof Value.Given
                || (depth > 0
                        && value.source() instanceof Expression.Apply apply
                        && apply.operands().stream().allMatch(operand -> isCheap(operand, depth - 1)));
    }
}
