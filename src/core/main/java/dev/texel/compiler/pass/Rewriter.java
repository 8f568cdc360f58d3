package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Copies a body through a {@link Builder}, which folds it afresh, and drops the branches and jumps that are then
 * needless. A pass overrides the parts that it changes.
 */
public class Rewriter {
    protected final Builder code;

    private final Map<Value, Value> temps = new HashMap<>();
    private final Map<Variable, Variable> variables = new HashMap<>();
    private final Map<Label, Label> labels = new HashMap<>();

    /** How many jumps go to each new label. */
    private final Map<Label, Integer> jumps = new HashMap<>();

    public Rewriter() {
        this(new Builder());
    }

    protected Rewriter(Builder code) {
        this.code = code;
    }

    public final List<Statement> rewrite(List<Statement> body) {
        return code.nested(() -> copy(body));
    }

    /** Returns the replacement for an operand that is not a temp. */
    protected Value input(Value value) {
        return value;
    }

    /** Emits an expression, whose operands have been replaced already. A variable in it is still the old one. */
    protected Value let(Expression expression) {
        return switch (expression) {
            case Expression.Read(var variable) -> code.read(variable(variable));
            case Expression.Load(var at) -> code.let(new Expression.Load(place(at)));
            default -> code.let(expression);
        };
    }

    /** Returns the location to access, given one whose operands have been replaced already. */
    protected Location place(Location at) {
        return code.narrowed(at);
    }

    /** Copies statements, and tells whether their end can be reached. */
    protected boolean copy(List<Statement> statements) {
        for (Statement statement : statements) {
            if (!copy(statement)) {
                return false;
            }
        }
        return true;
    }

    /** Copies a statement, and tells whether the next can be reached. */
    protected boolean copy(Statement statement) {
        switch (statement) {
            case Statement.Let(var temp) ->
                temps.put(temp, let(temp.expression().map(this::value)));
            case Statement.Assign(var variable, var value) ->
                code.add(new Statement.Assign(variable(variable), value(value)));
            case Statement.Store store -> code.add(moved(store));
            case Statement.AtomicAdd(var at, var value) ->
                code.add(new Statement.AtomicAdd(place(at.map(this::value)), value(value)));
            case Statement.If(var condition, var body) -> {
                return copyIf(value(condition), body);
            }
            case Statement.Block(var label, var body) -> {
                return copyBlock(renamed(label), body);
            }
            case Statement.Loop(var label, var body) -> {
                return copyLoop(renamed(label), body);
            }
            case Statement.Jump(var old) -> {
                Label label = Objects.requireNonNull(labels.get(old));
                jumps.merge(label, 1, Integer::sum);
                code.add(new Statement.Jump(label));
                return false;
            }
            case Statement.Poll _, Statement.Barrier _ -> code.add(statement);
            case Statement.Fail _ -> {
                code.add(statement);
                return false;
            }
        }
        return true;
    }

    /** Returns the new value for an old one. */
    protected Value value(Value old) {
        return old instanceof Value.Temp
                ? Objects.requireNonNull(temps.get(old), "a temp is out of scope")
                : input(old);
    }

    protected final Variable variable(Variable old) {
        return variables.computeIfAbsent(old, _ -> code.variable(old.type()));
    }

    /** Returns a store with new operands. */
    protected final Statement.Store moved(Statement.Store old) {
        return new Statement.Store(
                place(old.location().map(this::value)),
                old.values().stream().map(this::value).toList());
    }

    private Label renamed(Label old) {
        Label label = code.label();
        labels.put(old, label);
        return label;
    }

    private boolean copyIf(Value condition, List<Statement> old) {
        if (condition instanceof Value.Constant) {
            return condition.equals(Value.FALSE) || copy(old);
        }
        List<Statement> body = rewrite(old);
        if (!body.isEmpty()) {
            code.add(new Statement.If(condition, body));
        }
        return true;
    }

    private boolean copyLoop(Label label, List<Statement> old) {
        boolean[] ends = {false};
        code.add(new Statement.Loop(label, code.nested(() -> ends[0] = copy(old))));
        return ends[0];
    }

    private boolean copyBlock(Label label, List<Statement> old) {
        boolean[] ends = {false};
        List<Statement> body = code.nested(() -> ends[0] = copy(old));
        boolean reached = ends[0] || jumpsTo(label) > 0;
        dropFinalJumps(body, label);
        int skip = jumpsTo(label) == 1 ? indexOfSkip(body, label) : -1;
        if (skip >= 0) {
            code.addAll(body.subList(0, skip));
            Value goesOn = code.not(((Statement.If) body.get(skip)).condition());
            code.add(new Statement.If(goesOn, new ArrayList<>(body.subList(skip + 1, body.size()))));
        } else if (jumpsTo(label) == 0) {
            code.addAll(body);
        } else {
            code.add(new Statement.Block(label, body));
        }
        return reached;
    }

    private int jumpsTo(Label label) {
        return jumps.getOrDefault(label, 0);
    }

    /** Drops the jumps to a block's end that are at its end already. */
    private void dropFinalJumps(List<Statement> body, Label label) {
        while (!body.isEmpty()) {
            Statement last = body.getLast();
            if (last.equals(new Statement.Jump(label))) {
                jumps.merge(label, -1, Integer::sum);
            } else if (last instanceof Statement.If branch) {
                dropFinalJumps(branch.body(), label);
                if (!branch.body().isEmpty()) {
                    return;
                }
            } else {
                return;
            }
            body.removeLast();
        }
    }

    /** Returns the position of a branch that does nothing but skip the rest of a block, or -1. */
    private static int indexOfSkip(List<Statement> body, Label label) {
        for (int i = 0; i < body.size(); i++) {
            if (body.get(i) instanceof Statement.If branch
                    && branch.body().equals(List.of(new Statement.Jump(label)))) {
                return i;
            }
        }
        return -1;
    }
}
