package dev.texel.device.cpu.batch;

import dev.texel.compiler.analysis.Divergence;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.device.cpu.code.RoutineArguments;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Rewrites a body so that the lanes of a batch can take each step together.
 *
 * <p>In the result, an {@code If} is entered when its condition holds in any lane, and a condition that varies is the
 * mask of the lanes that are active inside. Assignments reach every lane, so they select by that mask. A jump becomes
 * a flag that masks its lanes out until their label; the only jumps left repeat a loop. An index is a lane's distance
 * from the batch's corner, which is passed after the program's own {@link RoutineArguments}.
 */
final class Predication {
    private final Program program;
    private final Divergence divergence;
    private final Set<Variable> needed;
    private final LoadPairs pairs;
    private final Builder code = new Builder();
    private final Map<Value, Value> replacements = new HashMap<>();

    /** Since the last branch: what each variable held there, and what its active lanes are to hold at the next. */
    private final Map<Variable, Value> before = new HashMap<>();

    private final Map<Variable, Value> pending = new LinkedHashMap<>();

    /** What the active lanes have accessed since the last branch. */
    private final Set<Location> accessed = new HashSet<>();

    private Value mask = Value.TRUE;
    private boolean learned;

    private Predication(Program program, Divergence divergence, Set<Variable> needed, LoadPairs pairs) {
        this.program = program;
        this.divergence = divergence;
        this.needed = needed;
        this.pairs = pairs;
    }

    /** Assumes at first that no variable varies or is ever read, and rewrites again until it learns nothing new. */
    static List<Statement> rewrite(Program program, Divergence divergence) {
        Set<Variable> needed = new HashSet<>();
        LoadPairs pairs = new LoadPairs(program);
        while (true) {
            Predication attempt = new Predication(program, divergence, needed, pairs);
            List<Statement> body = attempt.code.nested(attempt::body);
            if (!attempt.learned) {
                return body;
            }
        }
    }

    private void body() {
        for (int axis = 0; axis < 3; axis++) {
            Value corner = new Value.Argument(Type.INT, RoutineArguments.count(program) + axis);
            Value index = axis < 2 ? code.apply(Op.ADD, new Value.Index(Type.INT, axis), corner) : corner;
            replacements.put(
                    program.index(axis), code.convert(index, program.index(axis).type()));
        }
        rewrite(program.body());
    }

    /** Rewrites a list, and returns the labels outside it that it jumps to. */
    private Set<Label> rewrite(List<Statement> statements) {
        Set<Label> exits = new LinkedHashSet<>();
        int next = 0;
        while (next < statements.size() && exits.isEmpty()) {
            exits.addAll(rewrite(statements.get(next++)));
        }
        List<Statement> rest = statements.subList(next, statements.size());
        if (!rest.isEmpty()) {
            guard(code.not(jumped(statements.get(next - 1), exits)), () -> exits.addAll(rewrite(rest)));
        }
        return exits;
    }

    private Value jumped(Statement statement, Set<Label> exits) {
        if (statement instanceof Statement.If(var condition, var body) && body.getLast() instanceof Statement.Jump) {
            return replace(condition);
        }
        return exits.stream().map(exit -> read(flag(exit))).reduce(Value.FALSE, (a, b) -> code.apply(Op.OR, a, b));
    }

    private Set<Label> rewrite(Statement statement) {
        Set<Label> exits = new LinkedHashSet<>();
        switch (statement) {
            case Statement.Let(var temp) when temp.expression() instanceof Expression.Load(var at) -> load(temp, at);
            case Statement.Let(var temp) -> replacements.put(temp, let(temp.expression()));
            case Statement.Assign(var variable, var value) -> pending.put(variable, replace(value));
            case Statement.Store(var at, var values)
            when at.isPrivate() -> storePrivate(replace(at), replace(values.getFirst()));
            case Statement.Store(var at, var values) ->
                code.add(new Statement.Store(
                        replace(at), values.stream().map(this::replace).toList()));
            case Statement.AtomicAdd(var at, var value) ->
                code.add(new Statement.AtomicAdd(replace(at), replace(value)));
            case Statement.Fail fail -> code.add(fail);
            case Statement.Poll _, Statement.Barrier _ ->
                throw new IllegalArgumentException("the cpu device has safepoints and phases instead of " + statement);
            case Statement.If(var condition, var body)
            when onlyAssigns(body) -> exits.addAll(flatten(replace(condition), body));
            case Statement.If(var condition, var body) -> guard(replace(condition), () -> exits.addAll(rewrite(body)));
            case Statement.Block(var label, var body) -> exits.addAll(labelled(label, body));
            case Statement.Loop loop -> exits.addAll(loop(loop));
            case Statement.Jump(var label) -> {
                pending.put(flag(label), Value.TRUE);
                exits.add(label);
            }
        }
        return exits;
    }

    /** The lower half of a pair defines the upper half too. */
    private void load(Value.Temp temp, Location original) {
        if (replacements.containsKey(temp)) {
            return;
        }
        Location at = replace(original);
        Value.Temp upper = pairs.upperHalf(temp);
        Location both = upper != null && isGathered(at) ? LoadPairs.widened(at) : null;
        if (upper != null && both != null) {
            Value pair = code.let(new Expression.Load(both));
            define(temp, half(pair, 0, at.bytes()));
            define(upper, half(pair, 1, at.bytes()));
        } else {
            define(temp, code.let(new Expression.Load(at)));
        }
    }

    /** Tells whether each lane loads a location by itself. */
    private boolean isGathered(Location at) {
        return divergence.varies(at.x()) && !Scheduler.isRow(program, divergence, at);
    }

    private Value half(Value pair, int which, int bytes) {
        if (bytes == Integer.BYTES) {
            return code.let(new Expression.Word(pair, which));
        }
        return which == 0
                ? code.apply(Op.AND, pair, Value.of((1 << (Byte.SIZE * bytes)) - 1))
                : code.apply(Op.SHIFT_RIGHT_UNSIGNED, pair, Value.of(Byte.SIZE * bytes));
    }

    private void define(Value.Temp temp, Value value) {
        divergence.visit(value);
        replacements.put(temp, value);
    }

    private Value let(Expression original) {
        Expression expression = original.map(this::replace);
        Value value = switch (expression) {
            case Expression.Read(var variable) -> read(variable);
            case Expression.Check check -> {
                // A check keeps its place before every later access, so arithmetic need not wait for it.
                code.let(check);
                yield check.value();
            }
            default ->
                expression.operands().stream().anyMatch(divergence::varies)
                        ? new Legalization(code).let(original, this::replace)
                        : code.let(expression);
        };
        divergence.visit(value);
        return value;
    }

    /** A cell that is the same in every lane is a column, which is stored to as a variable is assigned. */
    private void storePrivate(Location at, Value value) {
        Value stored = divergence.varies(at.x()) ? value : code.select(mask, value, code.let(new Expression.Load(at)));
        code.add(new Statement.Store(at, List.of(stored)));
    }

    private static boolean onlyAssigns(List<Statement> body) {
        return body.stream()
                .allMatch(statement -> statement instanceof Statement.Assign || statement instanceof Statement.Jump);
    }

    /** A few selects cost less than finding out whether any lane needs them. */
    private Set<Label> flatten(Value condition, List<Statement> body) {
        Map<Variable, Value> outside = new LinkedHashMap<>(pending);
        pending.clear();
        Set<Label> exits = rewrite(body);
        Map<Variable, Value> inside = new LinkedHashMap<>(pending);
        pending.clear();
        pending.putAll(outside);
        inside.forEach((variable, value) -> {
            if (pending.containsKey(variable) || needed.contains(variable)) {
                pending.put(variable, code.select(condition, value, read(variable)));
            }
        });
        return exits;
    }

    private Set<Label> labelled(Label label, List<Statement> body) {
        pending.put(flag(label), Value.FALSE);
        Set<Label> exits = rewrite(body);
        exits.remove(label);
        return exits;
    }

    private Set<Label> loop(Statement.Loop loop) {
        Variable looping = new Variable(-1 - loop.label().id(), Type.BOOL);
        Set<Label> exits = new LinkedHashSet<>();
        flush();
        assign(looping, mask);
        code.add(new Statement.Loop(
                loop.label(),
                code.nested(() -> guard(code.read(looping), () -> {
                    exits.addAll(labelled(loop.label(), loop.body()));
                    assign(looping, code.apply(Op.AND, mask, read(flag(loop.label()))));
                    flush();
                    code.add(new Statement.Jump(loop.label()));
                }))));
        return exits;
    }

    private void guard(Value condition, Runnable body) {
        flush();
        Value outer = mask;
        boolean narrows = divergence.varies(condition);
        mask = narrows ? code.apply(Op.AND, outer, condition) : outer;
        Value entered = narrows ? mask : condition;
        code.add(new Statement.If(entered, code.nested(() -> {
            body.run();
            flush();
        })));
        mask = outer;
    }

    private static Variable flag(Label label) {
        return new Variable(label.id(), Type.BOOL);
    }

    private Value read(Variable variable) {
        Value assigned = pending.get(variable);
        if (assigned != null) {
            return assigned;
        }
        learned |= needed.add(variable);
        return before.computeIfAbsent(variable, code::read);
    }

    private void flush() {
        pending.forEach((variable, value) -> {
            if (needed.contains(variable)) {
                assign(variable, code.select(mask, value, before.computeIfAbsent(variable, code::read)));
            }
        });
        pending.clear();
        before.clear();
        accessed.clear();
    }

    private void assign(Variable variable, Value value) {
        learned |= divergence.varies(value) && divergence.markVarying(variable);
        code.add(new Statement.Assign(variable, value));
    }

    private Location replace(Location at) {
        return flat(at.map(this::replace));
    }

    private Location flat(Location wide) {
        Location at = code.narrowed(wide);
        if (at.isPrivate()) {
            return divergence.varies(at.x()) ? at : clamped(at);
        }
        boolean stays =
                at.isLocal() || !at.memory().isFixed() || at.x().type() != Type.INT || divergence.isConsecutive(at);
        if (stays) {
            return at;
        }
        accessed.add(at);
        return new Linearization(code, program).of(fromNeighbour(at));
    }

    /** Vector stages do not wait for checks. */
    private Location clamped(Location cell) {
        Value last = Value.of(program.privateCells().of(cell.type()) - 1);
        return Location.privateCell(code.apply(Op.MIN, code.apply(Op.MAX, cell.x(), Value.of(0)), last), cell.type());
    }

    /**
     * Addresses an element as further parts of the one before it, if that is accessed too, to share its linear index.
     */
    private Location fromNeighbour(Location at) {
        int elementBytes = program.memories().get(at.memory().first()).elementBytes();
        if (at.x().source() instanceof Expression.Apply sum
                && sum.op() == Op.ADD
                && sum.operand(1).equals(Value.of(1))
                && elementBytes % at.bytes() == 0
                && accessed.contains(
                        new Location(at.memory(), sum.operand(0), at.y(), at.z(), at.part(), at.bytes()))) {
            Value part = code.apply(Op.ADD, at.part(), Value.of(elementBytes / at.bytes()));
            return new Location(at.memory(), sum.operand(0), at.y(), at.z(), part, at.bytes());
        }
        return at;
    }

    private Value replace(Value value) {
        return switch (value) {
            case Value.Temp _, Value.Index _ -> Objects.requireNonNull(replacements.get(value));
            case Value.Extent(var type, int axis) -> new Value.Argument(type, RoutineArguments.extent(program, axis));
            case Value.Constant _, Value.Argument _ -> value;
        };
    }
}
