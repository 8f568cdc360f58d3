package dev.texel.device.cpu.code;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the statements that neither branch nor loop, for one index. */
public final class StatementWriter {
    private final CodeBuilder code;
    private final Program program;
    private final Cells cells;
    private final Arithmetic arithmetic;
    private final Map<Integer, Integer> segments = new HashMap<>();
    private final Set<List<Integer>> probed = new HashSet<>();

    public StatementWriter(CodeBuilder code, Program program, Cells cells) {
        this.code = code;
        this.program = program;
        this.cells = cells;
        this.arithmetic = new Arithmetic(code, cells::push);
    }

    /**
     * Reads the first bytes of a statement's memory, ahead of any loop. The JIT drops the read but keeps its checks of
     * the segment's class, size and session, and then need not repeat them at every access.
     */
    public void probe(Statement statement) {
        Statements.location(statement).filter(at -> at.memory().isFixed()).ifPresent(this::probe);
    }

    private void probe(Location at) {
        if (probed.add(List.of(at.memory().first(), at.bytes()))) {
            int local = code.allocateLocal(TypeKind.REFERENCE);
            pushSegment(at.memory());
            code.dup().astore(local);
            segments.put(at.memory().first(), local);
            Access.of(at.bytes()).probe(code);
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
            case Statement.Store store -> store(store);
            case Statement.AtomicAdd(var at, var value) -> {
                pushSegment(at.memory());
                pushOffset(at, 0);
                cells.push(value);
                Access.of(at.bytes()).add(code);
            }
            case Statement.Fail(int site) -> arithmetic.fail(site);
            default -> throw new IllegalArgumentException("control flow is the caller's to write");
        }
    }

    private void push(Expression expression) {
        switch (expression) {
            case Expression.Apply apply -> arithmetic.apply(apply);
            case Expression.Read(var variable) -> cells.push(variable);
            case Expression.Lookup lookup -> arithmetic.lookup(lookup);
            case Expression.Check check -> arithmetic.check(check);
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

    /** Pushes a segment, a layout and an offset. */
    public Access pushPlace(Location at, int partsFurther) {
        Access access = Access.of(at.bytes());
        pushSegment(at.memory());
        access.pushLayout(code);
        pushOffset(at, partsFurther);
        return access;
    }

    private void pushSegment(Pick memory) {
        if (memory.isFixed() && segments.containsKey(memory.first())) {
            code.aload(segments.get(memory.first()));
        } else {
            code.aload(Cells.SEGMENTS);
            pushSlot(memory);
            code.aaload();
        }
    }

    private void pushSlot(Pick memory) {
        if (memory.isFixed()) {
            code.loadConstant(memory.first());
        } else {
            arithmetic.lookup(new Expression.Lookup(
                    memory.index(),
                    memory.slots().stream().<Value>map(Value::of).toList()));
        }
    }

    /** Pushes {@code ((z * height + y) * width + x) * elementBytes + part * bytes}. */
    private void pushOffset(Location at, int partsFurther) {
        pushAsLong(at.x());
        boolean hasSlice = !at.z().equals(Value.of(0));
        if (hasSlice || !at.y().equals(Value.of(0))) {
            pushAsLong(at.y());
            if (hasSlice) {
                pushAsLong(at.z());
                pushSide(at.memory(), 1);
                code.lmul().ladd();
            }
            pushSide(at.memory(), 0);
            code.lmul().ladd();
        }
        code.loadConstant((long) program.memories().get(at.memory().first()).elementBytes())
                .lmul();
        cells.push(at.part());
        code.loadConstant(partsFurther)
                .iadd()
                .loadConstant(at.bytes())
                .imul()
                .i2l()
                .ladd();
    }

    private void pushSide(Pick memory, int axis) {
        code.aload(Cells.NUMBERS);
        pushSlot(memory);
        code.iconst_2()
                .imul()
                .loadConstant(Bindings.width(program, 0) + axis)
                .iadd()
                .laload();
    }

    private void pushAsLong(Value value) {
        cells.push(value);
        code.conversion(Bytecode.kind(value.type()), TypeKind.LONG);
    }
}
