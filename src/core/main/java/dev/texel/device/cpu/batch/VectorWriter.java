package dev.texel.device.cpu.batch;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.batch.BatchLayout.Placement;
import dev.texel.device.cpu.code.Bytecode;
import dev.texel.device.cpu.code.Cells;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Writes a stage as one loop over vectors, with no branch inside, so that the JIT keeps them all in registers. A stage
 * with longs or doubles takes half as many lanes at a time.
 */
final class VectorWriter {
    private final StageMethod method;
    private final CodeBuilder code;
    private final BatchLayout layout;
    private final List<Statement> statements;
    private final VectorCalls calls;
    private final Map<Value, Local> locals = new HashMap<>();

    /** The locals that hold, for each of a long's words, its places among the ints of two vectors. */
    private final Map<Integer, Integer> wordPlaces = new HashMap<>();

    /** The locals that hold a column of longs as two vectors of ints. */
    private final Map<Value, List<Integer>> pairs = new HashMap<>();

    /** A local that holds a vector of a type, or a boolean as a mask for that type. */
    private record Local(int slot, Type type) {}

    VectorWriter(StageMethod method, VectorApi vectors, Plan.Stage stage) {
        this.method = method;
        this.code = method.code;
        this.layout = method.layout;
        this.statements = stage.statements();
        this.calls = new VectorCalls(
                code, vectors.bits() / (statements.stream().anyMatch(VectorWriter::isWide) ? Long.SIZE : Integer.SIZE));
    }

    static boolean isWide(Statement statement) {
        if (statement instanceof Statement.Let(var temp) && temp.expression() instanceof Expression.Word) {
            return false;
        }
        return (statement instanceof Statement.Let(var temp) && temp.type().isWide())
                || statement.operands().stream()
                        .anyMatch(operand -> operand.type().isWide());
    }

    void write() {
        statements.forEach(this::broadcastUniforms);
        method.loop(() -> code.loadConstant(calls.lanes()), () -> statements.forEach(this::write));
    }

    private void broadcastUniforms(Statement statement) {
        if (statement instanceof Statement.Let(var temp) && temp.expression() instanceof Expression.Word word) {
            wordPlaces.computeIfAbsent(word.index(), index -> {
                broadcast(Value.of(index));
                calls.addIndex(2);
                return pop();
            });
        }
        boolean shifts = statement instanceof Statement.Let(var temp)
                && temp.expression() instanceof Apply e
                && e.op().isShift();
        // A cell's place stays a number.
        statement.operands().stream()
                .skip(statement.accessed().map(at -> at.operands().size()).orElse(0))
                .limit(shifts ? 1 : Long.MAX_VALUE)
                .filter(operand -> !layout.varies(operand))
                .forEach(this::local);
    }

    private void write(Statement statement) {
        if (statement instanceof Statement.Assign(var variable, var value)) {
            store(value, layout.of(variable));
            return;
        }
        if (statement instanceof Statement.Store(var cell, var values)) {
            store(values.getFirst(), () -> method.pushPosition(cell, this::pushNumber));
            return;
        }
        Value.Temp temp = ((Statement.Let) statement).temp();
        keep(
                temp,
                switch (temp.expression()) {
                    case Expression.Read(var variable) -> load(layout.of(variable));
                    case Expression.Load(var cell) ->
                        load(cell.type(), () -> method.pushPosition(cell, this::pushNumber));
                    case Expression.Word word -> word(word);
                    default -> apply((Apply) temp.expression());
                });
        if (layout.keeps(temp)) {
            store(temp, layout.of(temp));
        }
    }

    /** Picks every other int from a column of longs, which takes two vectors to fill the lanes of one. */
    private Type word(Expression.Word word) {
        code.aload(Objects.requireNonNull(wordPlaces.get(word.index())));
        for (int vector : pairs.computeIfAbsent(word.texel(), this::loadPairs)) {
            code.aload(vector);
        }
        calls.selectFromTwo();
        return Type.INT;
    }

    private List<Integer> loadPairs(Value longs) {
        VectorCalls halves = new VectorCalls(code, calls.lanes() / 2);
        return Stream.of(0, halves.lanes())
                .map(lane -> {
                    halves.pushSpecies(Type.LONG);
                    method.pushPosition(layout.of(longs));
                    code.loadConstant(lane).iadd();
                    halves.load(Type.LONG);
                    halves.reinterpret(Type.LONG, Type.INT);
                    return pop();
                })
                .toList();
    }

    private int pop() {
        int slot = code.allocateLocal(TypeKind.REFERENCE);
        code.astore(slot);
        return slot;
    }

    /** Pushes a result, and returns the type of its {@link Local}. */
    private Type apply(Apply e) {
        Value a = e.operand(0);
        if (e.type() == Type.BOOL && a.type() == Type.BOOL) {
            return logic(e);
        }
        if (e.op() == Op.SELECT) {
            select(a, e.operand(1), e.operand(2));
            return e.type();
        }
        push(a);
        switch (e.op()) {
            case CONVERT -> calls.convert(a.type(), e.type());
            case REINTERPRET -> calls.reinterpret(a.type(), e.type());
            case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED -> shift(e);
            default -> {
                calls.pushOperator(operator(e.op()));
                e.operands().stream().skip(1).forEach(this::push);
                if (e.op().isComparison()) {
                    calls.compare(a.type());
                    return a.type();
                }
                calls.lanewise(a.type(), e.operands().size());
                calls.convert(a.type(), e.type());
            }
        }
        return e.type();
    }

    private static String operator(Op op) {
        return switch (op) {
            case SUBTRACT, MULTIPLY, DIVIDE, NEGATE -> op.name().substring(0, 3);
            case SHIFT_LEFT -> "LSHL";
            case SHIFT_RIGHT -> "ASHR";
            case SHIFT_RIGHT_UNSIGNED -> "LSHR";
            case LEADING_ZEROS -> "LEADING_ZEROS_COUNT";
            case EQUAL -> "EQ";
            case LESS -> "LT";
            case LESS_OR_EQUAL -> "LE";
            default -> op.name();
        };
    }

    private Type logic(Apply e) {
        Type type = local(e.operand(0)).type();
        e.operands().forEach(operand -> pushMask(operand, type));
        calls.logic(e.op().name().toLowerCase(Locale.ROOT), e.operands().size());
        return type;
    }

    private void select(Value condition, Value ifTrue, Value ifFalse) {
        push(ifFalse);
        push(ifTrue);
        pushMask(condition, ifTrue.type());
        calls.blend(ifTrue.type());
    }

    private void shift(Apply e) {
        Value count = e.operand(1);
        calls.pushOperator(operator(e.op()));
        if (layout.varies(count)) {
            push(count);
            calls.convert(Type.INT, e.type());
            calls.lanewise(e.type(), 2);
        } else {
            pushNumber(count);
            code.conversion(TypeKind.INT, Bytecode.kind(e.type()));
            calls.lanewiseByNumber(e.type());
        }
    }

    private void push(Value value) {
        code.aload(local(value).slot());
    }

    private void pushMask(Value condition, Type type) {
        push(condition);
        if (local(condition).type() != type) {
            calls.castMask(type);
        }
    }

    /** Returns the local of a value, which is loaded at its first use. */
    private Local local(Value value) {
        if (!locals.containsKey(value)) {
            keep(value, layout.varies(value) ? load(layout.of(value)) : broadcast(value));
        }
        return Objects.requireNonNull(locals.get(value));
    }

    private void keep(Value value, Type type) {
        locals.put(value, new Local(pop(), type));
    }

    private Type broadcast(Value value) {
        calls.pushSpecies(value.type());
        pushNumber(value);
        calls.broadcast(value.type());
        return toMaskIfBoolean(value.type());
    }

    private void pushNumber(Value value) {
        if (value instanceof Value.Constant constant) {
            Bytecode.push(code, constant);
        } else {
            Bytecode.pushElement(code, Cells.NUMBERS, layout.of(value).place(), value.type());
        }
    }

    private Type load(Placement column) {
        return load(column.type(), () -> method.pushPosition(column));
    }

    private Type load(Type type, Runnable pushPosition) {
        Type stored = VectorCalls.stored(type);
        calls.pushSpecies(stored);
        pushPosition.run();
        calls.load(stored);
        calls.reinterpret(stored, type == Type.BOOL ? stored : type);
        return toMaskIfBoolean(type);
    }

    private Type toMaskIfBoolean(Type type) {
        if (type != Type.BOOL) {
            return type;
        }
        calls.pushOperator("GT");
        push(Value.of(0));
        calls.compare(Type.INT);
        return Type.INT;
    }

    private void store(Value value, Placement column) {
        store(value, () -> method.pushPosition(column));
    }

    private void store(Value value, Runnable pushPosition) {
        Type stored = VectorCalls.stored(value.type());
        if (value.type() == Type.BOOL) {
            select(value, Value.of(1), Value.of(0));
        } else {
            push(value);
            calls.reinterpret(value.type(), stored);
        }
        calls.pinClass(stored);
        pushPosition.run();
        calls.store(stored);
    }
}
