package dev.texel.device.cpu.scalar;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.code.Access;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Bytecode;
import dev.texel.device.cpu.code.LocalArrays;
import dev.texel.device.cpu.code.Safepoint;
import dev.texel.device.cpu.code.StatementWriter;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes one part of a body as a method, which returns the label that it jumps out to, or -1. */
final class PartWriter {
    static final MethodTypeDesc PART = MethodTypeDesc.of(
            CD_int,
            CD_long.arrayType(),
            Access.SEGMENT.arrayType(),
            LocalArrays.TYPE,
            CD_long.arrayType(),
            CD_int.arrayType(),
            CD_long,
            CD_int,
            CD_int);
    static final MethodTypeDesc ROW =
            PART.changeReturnType(CD_void).insertParameterTypes(PART.parameterCount(), CD_int);

    private final CodeBuilder code;
    private final PartCells cells;
    private final FusedConditions conditions;
    private final StatementWriter statementWriter;
    private final Map<Label, java.lang.classfile.Label> targets = new HashMap<>();

    PartWriter(CodeBuilder code, Program program, Addressing addressing, Outlining outline) {
        this.code = code;
        this.cells = new PartCells(code, program, outline);
        this.conditions = outline.conditions();
        // All the phases of a work-group wait for the JIT at once, so the time that it takes counts most there.
        this.statementWriter = new StatementWriter(code, program, addressing, cells, outline.usesLocalMemory());
    }

    static String name(Statement.Block part) {
        return "part" + -part.label().id();
    }

    void writePart(Statement.Block part) {
        Outlining.visitOwn(part.body(), this::declare);
        write(part.body());
        code.iconst_m1().ireturn();
    }

    /** Writes the outermost part, in a loop over a row. */
    void writeRow(Statement.Block body) {
        Outlining.visitOwn(body.body(), this::declare);
        var next = code.newBoundLabel();
        write(body.body());
        code.lload(PartCells.X).lconst_1().ladd().lstore(PartCells.X);
        code.iinc(PartCells.WIDTH, -1).iload(PartCells.WIDTH).ifgt(next).return_();
    }

    private void declare(Statement statement) {
        cells.declare(statement);
        statementWriter.probe(statement);
    }

    private void write(List<Statement> statements) {
        cells.inScope(() -> statements.forEach(this::write));
    }

    private void write(Statement statement) {
        cells.fetchOperands(statement);
        switch (statement) {
            case Statement.If(var condition, var body) -> {
                var end = code.newLabel();
                jumpIf(condition, false, end);
                write(body);
                code.labelBinding(end);
            }
            case Statement.Block part when Outlining.isPart(part) -> call(part);
            case Statement.Block(var label, var body) -> {
                var end = code.newLabel();
                targets.put(label, end);
                write(body);
                code.labelBinding(end);
            }
            case Statement.Loop(var label, var body) -> {
                targets.put(label, code.newBoundLabel());
                Safepoint.write(code);
                write(body);
            }
            case Statement.Jump(var label) -> jump(label);
            case Statement.Let(var temp) when conditions.contains(temp) -> {}
            default -> statementWriter.write(statement);
        }
    }

    private void jumpIf(Value condition, boolean outcome, java.lang.classfile.Label target) {
        if (!(conditions.contains(condition) && condition.source() instanceof Expression.Apply test)) {
            cells.push(condition);
            code.branch(outcome ? Opcode.IFNE : Opcode.IFEQ, target);
        } else if (test.op() == Op.NOT) {
            jumpIf(test.operand(0), !outcome, target);
        } else {
            statementWriter.jumpIf(test, outcome, target);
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
        code.aload(0)
                .aload(PartCells.NUMBERS)
                .aload(PartCells.SEGMENTS)
                .aload(PartCells.LOCAL_ARRAYS)
                .aload(PartCells.FRAME);
        code.aload(PartCells.PRIVATE_INTS)
                .lload(PartCells.X)
                .iload(PartCells.Y)
                .iload(PartCells.Z)
                .invokevirtual(Bytecode.GENERATED, name(part), PART);
        List<SwitchCase> exits = Outlining.exits(part).stream()
                .map(exit -> SwitchCase.of(exit.id(), code.newLabel()))
                .toList();
        var onward = code.newLabel();
        code.lookupswitch(onward, exits);
        for (SwitchCase exit : exits) {
            code.labelBinding(exit.target());
            jump(new Label(exit.caseValue()));
        }
        code.labelBinding(onward);
    }
}
