package dev.texel.device.cpu.scalar;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.code.Access;
import dev.texel.device.cpu.code.Arithmetic;
import dev.texel.device.cpu.code.Bindings;
import dev.texel.device.cpu.code.Bytecode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes one part of a body as a method, which returns the label that it jumps out to, or -1. */
final class PartWriter {
    static final MethodTypeDesc PART = MethodTypeDesc.of(
            CD_int, CD_long.arrayType(), Access.SEGMENT.arrayType(), CD_long.arrayType(), CD_long, CD_int, CD_int);
    static final MethodTypeDesc ROW = PART.changeReturnType(CD_void).insertParameterTypes(PART.parameterCount(), CD_int);

    private final CodeBuilder code;
    private final Program program;
    private final Cells cells;
    private final Arithmetic arithmetic;
    private final Map<Label, java.lang.classfile.Label> targets = new HashMap<>();

    PartWriter(CodeBuilder code, Program program, Outline outline) {
        this.code = code;
        this.program = program;
        this.cells = new Cells(code, program, outline);
        this.arithmetic = new Arithmetic(code, cells::push);
    }

    static String name(Statement.Block part) {
        return "part" + -part.label().id();
    }

    void writePart(Statement.Block part) {
        Outline.visitOwn(part.body(), cells::declare);
        write(part.body());
        code.iconst_m1().ireturn();
    }

    /** Writes the outermost part, in a loop over a row. */
    void writeRow(Statement.Block body) {
        Outline.visitOwn(body.body(), cells::declare);
        var next = code.newBoundLabel();
        write(body.body());
        code.lload(Cells.X).lconst_1().ladd().lstore(Cells.X);
        code.iinc(Cells.WIDTH, -1).iload(Cells.WIDTH).ifgt(next).return_();
    }

    private void write(List<Statement> statements) {
        statements.forEach(this::write);
    }

    private void write(Statement statement) {
        switch (statement) {
            case Statement.Let(var temp) -> cells.set(temp.id(), temp.type(), () -> push(temp.expression()));
            case Statement.Assign(var variable, var value) -> cells.set(variable.id(), variable.type(), () -> cells.push(value));
            case Statement.Store store -> store(store);
            case Statement.AtomicAdd(var at, var value) -> {
                pushSegment(at.memory());
                pushOffset(at, 0);
                cells.push(value);
                Access.of(at.bytes()).add(code);
            }
            case Statement.If(var condition, var body) -> {
                var end = code.newLabel();
                cells.push(condition);
                code.ifeq(end);
                write(body);
                code.labelBinding(end);
            }
            case Statement.Block part when Outline.isPart(part) -> call(part);
            case Statement.Block(var label, var body) -> {
                var end = code.newLabel();
                targets.put(label, end);
                write(body);
                code.labelBinding(end);
            }
            case Statement.Loop(var label, var body) -> {
                targets.put(label, code.newBoundLabel());
                write(body);
            }
            case Statement.Jump(var label) -> jump(label);
            case Statement.Fail(int site) -> arithmetic.fail(site);
        }
    }

    private void jump(Label label) {
        if (targets.containsKey(label)) {
            code.goto_(targets.get(label));
        } else {
            code.loadConstant(label.id()).ireturn();
        }
    }

    private void call(Statement.Block part) {
        code.aload(0).aload(Cells.NUMBERS).aload(Cells.SEGMENTS).aload(Cells.FRAME);
        code.lload(Cells.X).iload(Cells.Y).iload(Cells.Z).invokevirtual(Bytecode.GENERATED, name(part), PART);
        List<SwitchCase> exits = Outline.exits(part).stream().map(exit -> SwitchCase.of(exit.id(), code.newLabel())).toList();
        var onward = code.newLabel();
        code.lookupswitch(onward, exits);
        for (SwitchCase exit : exits) {
            code.labelBinding(exit.target());
            jump(new Label(exit.caseValue()));
        }
        code.labelBinding(onward);
    }

    private void push(Expression expression) {
        switch (expression) {
            case Expression.Apply apply -> arithmetic.apply(apply);
            case Expression.Read(var variable) -> cells.get(variable.id(), variable.type());
            case Expression.Lookup lookup -> arithmetic.lookup(lookup);
            case Expression.Check check -> arithmetic.check(check);
            case Expression.Load(var at) -> pushPlace(at, 0).load(code);
            case Expression.Fetch _, Expression.Word _ -> throw new IllegalArgumentException("the cpu device has no texture unit");
        }
    }

    private void store(Statement.Store store) {
        for (int i = 0; i < store.values().size(); i++) {
            Access access = pushPlace(store.location(), i);
            cells.push(store.values().get(i));
            access.store(code);
        }
    }

    private Access pushPlace(Location at, int partsFurther) {
        Access access = Access.of(at.bytes());
        pushSegment(at.memory());
        access.pushLayout(code);
        pushOffset(at, partsFurther);
        return access;
    }

    private void pushSegment(Pick memory) {
        code.aload(Cells.SEGMENTS);
        pushSlot(memory);
        code.aaload();
    }

    private void pushSlot(Pick memory) {
        if (memory.isFixed()) {
            code.loadConstant(memory.first());
        } else {
            arithmetic.lookup(new Expression.Lookup(memory.index(), memory.slots().stream().<Value>map(Value::of).toList()));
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
        code.loadConstant((long) program.memories().get(at.memory().first()).elementBytes()).lmul();
        cells.push(at.part());
        code.loadConstant(partsFurther).iadd().loadConstant(at.bytes()).imul().i2l().ladd();
    }

    private void pushSide(Pick memory, int axis) {
        code.aload(Cells.NUMBERS);
        pushSlot(memory);
        code.iconst_2().imul().loadConstant(Bindings.width(program, 0) + axis).iadd().laload();
    }

    private void pushAsLong(Value value) {
        cells.push(value);
        code.conversion(Bytecode.kind(value.type()), TypeKind.LONG);
    }
}
