package dev.texel.device.cpu.code;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the statements that neither branch nor loop, for one index. */
public final class StatementWriter {
    private final CodeBuilder code;
    private final Program program;
    private final Addressing addressing;
    private final boolean sharesAccesses;
    private final Cells cells;
    private final ExpressionWriter expressions;
    private final Map<Integer, Integer> origins = new HashMap<>();
    private final Set<List<Integer>> probed = new HashSet<>();

    /** Makes a writer whose {@linkplain Addressing#DIRECT direct} accesses may be calls of {@link SharedAccess}. */
    public StatementWriter(CodeBuilder code, Program program, Addressing addressing, Cells cells, boolean mayShare) {
        this.code = code;
        this.program = program;
        this.addressing = addressing;
        this.cells = cells;
        this.sharesAccesses = mayShare && addressing == Addressing.DIRECT;
        this.expressions = new ExpressionWriter(code, cells::push);
    }

    /**
     * Reads the first bytes of a statement's memory, ahead of any loop. The JIT drops the read but keeps its checks of
     * the segment's class, size and session, and then need not repeat them at every access.
     */
    public void probe(Statement statement) {
        statement.accessed().filter(at -> at.hasSlot() && at.memory().isFixed()).ifPresent(this::probe);
    }

    private void probe(Location at) {
        if (probed.add(List.of(at.memory().first(), at.bytes()))) {
            int local = code.allocateLocal(originKind());
            pushOrigin(at.memory());
            code.storeLocal(originKind(), local);
            origins.put(at.memory().first(), local);
            if (sharesAccesses) {
                return;
            }
            Value zero = Value.of(0);
            // A pair of loads spans two elements, and the memory may have only one.
            int bytes = Math.min(at.bytes(), program.elementBytes(at));
            pushPlace(new Location(at.memory(), zero, zero, zero, zero, bytes), 0)
                    .probe(code);
        }
    }

    public void write(Statement statement) {
        switch (statement) {
            case Statement.Let(var temp) -> {
                push(temp.expression());
                cells.pop(temp);
            }
            case Statement.Assign(var variable, var value) -> {
                cells.push(value);
                cells.pop(variable);
            }
            case Statement.Store(var at, var values)
            when at.isPrivate() -> {
                cells.pushPrivate(at);
                cells.push(values.getFirst());
                code.arrayStore(Bytecode.kind(at.type()));
            }
            case Statement.Store(var at, var values)
            when at.isLocal() -> {
                pushElement(at);
                cells.push(values.getFirst());
                code.arrayStore(Access.of(at.bytes()).kind());
            }
            case Statement.Store(var at, var values)
            when sharesAccesses -> {
                for (int i = 0; i < values.size(); i++) {
                    pushDistance(at, i);
                    pushOrigin(at.memory());
                    cells.push(values.get(i));
                    SharedAccess.store(code, Access.of(at.bytes()));
                }
            }
            case Statement.Store store -> store(store);
            case Statement.AtomicAdd(var at, var value)
            when at.isLocal() -> {
                // One thread runs the whole group, so a plain addition is atomic.
                TypeKind kind = Bytecode.kind(at.type());
                pushElement(at);
                code.dup2().arrayLoad(kind);
                cells.push(value);
                code.with(OperatorInstruction.of(at.type().isWide() ? Opcode.LADD : Opcode.IADD))
                        .arrayStore(kind);
            }
            case Statement.AtomicAdd(var at, var value) -> {
                pushSegment(at.memory());
                pushOffset(at, 0);
                cells.push(value);
                Access.of(at.bytes()).add(code);
            }
            case Statement.Fail(int site) -> expressions.fail(site);
            default -> throw new IllegalArgumentException("control flow is the caller's to write");
        }
    }

    /** Jumps if a comparison has an outcome. */
    public void jumpIf(Expression.Apply comparison, boolean outcome, Label target) {
        comparison.operands().forEach(cells::push);
        code.branch(expressions.compare(comparison, outcome), target);
    }

    private void push(Expression expression) {
        switch (expression) {
            case Expression.Apply apply -> expressions.apply(apply);
            case Expression.Read(var variable) -> cells.push(variable);
            case Expression.Lookup lookup -> expressions.lookup(lookup);
            case Expression.Check check -> expressions.check(check);
            case Expression.Load(var at)
            when at.isPrivate() -> {
                cells.pushPrivate(at);
                code.arrayLoad(Bytecode.kind(at.type()));
            }
            case Expression.Load(var at)
            when at.isLocal() -> {
                pushElement(at);
                Access.of(at.bytes()).loadElement(code);
            }
            case Expression.Load(var at)
            when sharesAccesses -> {
                pushDistance(at, 0);
                pushOrigin(at.memory());
                SharedAccess.load(code, Access.of(at.bytes()));
            }
            case Expression.Load(var at) -> pushPlace(at, 0).load(code);
            case Expression.Fetch _, Expression.Word _ ->
                throw new IllegalArgumentException("the cpu device has no texture unit");
        }
    }

    private void store(Statement.Store store) {
        for (int i = 0; i < store.values().size(); i++) {
            Access access = pushPlace(store.location(), i);
            cells.push(store.values().get(i));
            access.store(code);
        }
    }

    /** Pushes the array that has a place in local memory, and its position there. */
    public void pushElement(Location at) {
        LocalArrays.push(code, at);
        cells.push(at.x());
    }

    /** Pushes a segment, a layout and an offset. */
    public Access pushPlace(Location at, int partsFurther) {
        Access access = Access.of(at.bytes());
        pushSegment(at.memory());
        access.pushLayout(code);
        pushOffset(at, partsFurther);
        return access;
    }

    private void pushSegment(Pick memory) {
        switch (addressing) {
            case SEGMENTS -> pushOrigin(memory);
            case DIRECT -> Addressing.pushAllMemory(code);
        }
    }

    /** Pushes what offsets in a memory count from: its segment, or its address. */
    private void pushOrigin(Pick memory) {
        if (memory.isFixed() && origins.containsKey(memory.first())) {
            code.loadLocal(originKind(), origins.get(memory.first()));
        } else if (addressing == Addressing.DIRECT) {
            pushNumber(memory, RoutineArguments.ADDRESS);
            Addressing.bound(code);
        } else {
            code.aload(Cells.SEGMENTS);
            pushSlot(memory);
            code.aaload();
        }
    }

    private TypeKind originKind() {
        return addressing == Addressing.DIRECT ? TypeKind.LONG : TypeKind.REFERENCE;
    }

    private void pushSlot(Pick memory) {
        if (memory.isFixed()) {
            code.loadConstant(memory.first());
        } else {
            expressions.lookup(new Expression.Lookup(
                    memory.index(),
                    memory.slots().stream().<Value>map(Value::of).toList()));
        }
    }

    private void pushOffset(Location at, int partsFurther) {
        pushDistance(at, partsFurther);
        if (addressing == Addressing.DIRECT) {
            Addressing.bound(code);
            pushOrigin(at.memory());
            code.ladd();
        }
    }

    /** Pushes {@code ((z * height + y) * width + x) * elementBytes + part * bytes}. */
    private void pushDistance(Location at, int partsFurther) {
        pushAsLong(at.x());
        boolean hasSlice = !at.z().equals(Value.of(0));
        if (hasSlice || !at.y().equals(Value.of(0))) {
            pushAsLong(at.y());
            if (hasSlice) {
                pushAsLong(at.z());
                pushNumber(at.memory(), RoutineArguments.HEIGHT);
                code.lmul().ladd();
            }
            pushNumber(at.memory(), RoutineArguments.WIDTH);
            code.lmul().ladd();
        }
        code.loadConstant((long) program.elementBytes(at)).lmul();
        cells.push(at.part());
        code.loadConstant(partsFurther)
                .iadd()
                .loadConstant(at.bytes())
                .imul()
                .i2l()
                .ladd();
    }

    private void pushNumber(Pick memory, int which) {
        code.aload(Cells.NUMBERS);
        pushSlot(memory);
        code.loadConstant(RoutineArguments.PER_MEMORY)
                .imul()
                .loadConstant(RoutineArguments.memory(program, 0) + which)
                .iadd()
                .laload();
    }

    /** A coordinate is never negative, and extending it with zeros tells the JIT so. */
    private void pushAsLong(Value coordinate) {
        cells.push(coordinate);
        if (!coordinate.type().isWide()) {
            code.i2l().loadConstant(0xffff_ffffL).land();
        }
    }
}
