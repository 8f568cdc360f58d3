package dev.texel.compiler.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Appends statements to a body. It folds what is constant, and reuses a temp that already holds an expression. */
public final class Builder {
    private final Simplifier simplifier = new Simplifier(this);
    private final Map<Expression, Value> available = new HashMap<>();
    private final List<Expression> inScope = new ArrayList<>();
    private final Predicate<Location> isConstant;
    private List<Statement> statements = new ArrayList<>();
    private int nextId;

    /** Makes a builder that reuses no load. */
    public Builder() {
        this(_ -> false);
    }

    /** Makes a builder that reuses loads from the memory of a program that nothing writes. */
    public Builder(Program program) {
        this(program::isConstant);
    }

    private Builder(Predicate<Location> isConstant) {
        this.isConstant = isConstant;
    }

    /** Returns the number that the next temp, variable or label will have. */
    public int nextId() {
        return nextId;
    }

    public Label label() {
        return new Label(nextId++);
    }

    public Variable variable(Type type) {
        return new Variable(nextId++, type);
    }

    public void add(Statement statement) {
        statements.add(statement);
    }

    /** Appends statements that {@link #nested} returned, and makes their temps available for reuse again. */
    public void addAll(List<Statement> more) {
        for (Statement statement : more) {
            if (statement instanceof Statement.Let(var temp)) {
                remember(temp.expression(), temp);
            }
            add(statement);
        }
    }

    /** Returns, in a list that the caller may change, the statements that some code appends. */
    public List<Statement> nested(Runnable code) {
        List<Statement> outer = statements;
        int visible = inScope.size();
        statements = new ArrayList<>();
        try {
            code.run();
            return statements;
        } finally {
            statements = outer;
            while (inScope.size() > visible) {
                available.remove(inScope.removeLast());
            }
        }
    }

    /** Appends a loop whose counter rises from a start while it is below an end. */
    public void count(Value start, int end, int step, Consumer<Value> body) {
        Variable counter = variable(Type.INT);
        Label again = label();
        Label done = label();
        add(new Statement.Assign(counter, start));
        add(new Statement.Block(done, List.of(new Statement.Loop(again, nested(() -> {
            Value number = read(counter);
            add(new Statement.If(not(apply(Op.LESS, number, Value.of(end))), List.of(new Statement.Jump(done))));
            body.accept(number);
            add(new Statement.Assign(counter, apply(Op.ADD, number, Value.of(step))));
            add(new Statement.Jump(again));
        })))));
    }

    /** Returns the value of an expression, and appends a statement only if no existing value will do. */
    public Value let(Expression expression) {
        Value simpler = simplifier.simplify(expression);
        return simpler != null ? simpler : emit(expression);
    }

    /** Does what {@link #let} does, but without simplifying the expression. */
    Value emit(Expression expression) {
        Value known = available.get(key(expression));
        if (known != null) {
            return known;
        }
        Value.Temp temp = new Value.Temp(nextId++, expression);
        add(new Statement.Let(temp));
        remember(expression, temp);
        return temp;
    }

    private void remember(Expression expression, Value value) {
        boolean repeatable = switch (expression) {
            case Expression.Read _ -> false;
            case Expression.Load load -> isConstant.test(load.location());
            default -> true;
        };
        if (repeatable && available.putIfAbsent(key(expression), value) == null) {
            inScope.add(key(expression));
        }
    }

    /** Leaves out a check's site, since a check that has passed need not be made again at another. */
    private static Expression key(Expression expression) {
        return switch (expression) {
            case Expression.InRange check -> new Expression.InRange(check.value(), check.limit(), 0);
            case Expression.NonZero check -> new Expression.NonZero(check.value(), 0);
            default -> expression;
        };
    }

    /** Applies an operation whose result type follows from its operands'. */
    public Value apply(Op op, Value... operands) {
        Type type = switch (op) {
            case EQUAL, LESS, LESS_OR_EQUAL -> Type.BOOL;
            case LEADING_ZEROS, BIT_COUNT, TO_HALF -> Type.INT;
            case FROM_HALF -> Type.FLOAT;
            case SELECT -> operands[1].type();
            case REINTERPRET -> sameWidth(operands[0].type());
            default -> operands[0].type();
        };
        if (op.isShift()) {
            Value count = apply(Op.AND, operands[1], Value.of(type.bits() - 1));
            return let(new Expression.Apply(op, type, List.of(operands[0], count)));
        }
        return let(new Expression.Apply(op, type, List.of(operands)));
    }

    private static Type sameWidth(Type type) {
        if (type.isFloating()) {
            return type.isWide() ? Type.LONG : Type.INT;
        }
        return type.isWide() ? Type.DOUBLE : Type.FLOAT;
    }

    /** Computes here a value for which {@link Evaluator#isUniform} holds, wherever it was computed before. */
    public Value recompute(Value uniform) {
        return uniform instanceof Value.Temp temp ? let(temp.expression().map(this::recompute)) : uniform;
    }

    /** Returns a range that holds an integer at any launch. */
    public static Interval range(Value value) {
        return Simplifier.range(value);
    }

    public Value convert(Value value, Type to) {
        return let(new Expression.Apply(Op.CONVERT, to, List.of(value)));
    }

    public Value select(Value condition, Value ifTrue, Value ifFalse) {
        return apply(Op.SELECT, condition, ifTrue, ifFalse);
    }

    public Value not(Value condition) {
        return apply(Op.NOT, condition);
    }

    public Value read(Variable variable) {
        return let(new Expression.Read(variable));
    }

    /** Returns a location whose x is an int wherever an int was widened to make it. */
    public Location narrowed(Location at) {
        Value x = Simplifier.asInt(at.x());
        return x == null ? at : new Location(at.memory(), x, at.y(), at.z(), at.part(), at.bytes());
    }
}
