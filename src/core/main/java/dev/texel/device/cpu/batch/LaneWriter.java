package dev.texel.device.cpu.batch;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.device.cpu.batch.BatchLayout.Placement;
import dev.texel.device.cpu.code.Access;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Bytecode;
import dev.texel.device.cpu.code.Cells;
import dev.texel.device.cpu.code.StatementWriter;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;

/** Writes the stages that need no vector instructions. */
final class LaneWriter implements Cells {
    private static final ClassDesc LAYOUT = Bytecode.describe(ValueLayout.class);
    private static final MethodTypeDesc TO_ARRAY =
            MethodTypeDesc.of(CD_void, Access.SEGMENT, LAYOUT, CD_long, CD_Object, CD_int, CD_int);
    private static final MethodTypeDesc TO_SEGMENT =
            MethodTypeDesc.of(CD_void, CD_Object, CD_int, Access.SEGMENT, LAYOUT, CD_long, CD_int);
    private static final MethodTypeDesc BETWEEN_ARRAYS =
            MethodTypeDesc.of(CD_void, CD_Object, CD_int, CD_Object, CD_int, CD_int);

    private final StageMethod method;
    private final CodeBuilder code;
    private final BatchLayout layout;
    private final StatementWriter statementWriter;
    private final Map<Value, Integer> locals = new HashMap<>();

    LaneWriter(StageMethod method, Program program, Addressing addressing) {
        this.method = method;
        this.code = method.code;
        this.layout = method.layout;
        this.statementWriter = new StatementWriter(code, program, addressing, this, false);
    }

    void writeOnce(Plan.Stage stage) {
        stage.statements().forEach(statementWriter::write);
    }

    void writeLanes(Plan.Stage stage) {
        stage.statements().forEach(statementWriter::probe);
        method.loop(code::iconst_1, () -> {
            var inactive = code.newLabel();
            push(stage.mask());
            code.ifeq(inactive);
            loadOperands(stage);
            stage.statements().forEach(statementWriter::write);
            code.labelBinding(inactive);
        });
    }

    /** The JIT cannot tell that a store to one column leaves the others alone, and would load them again. */
    private void loadOperands(Plan.Stage stage) {
        var defined = stage.statements().stream()
                .filter(Statement.Let.class::isInstance)
                .map(let -> ((Statement.Let) let).temp())
                .toList();
        stage.statements().stream()
                .flatMap(statement -> statement.operands().stream())
                .distinct()
                .filter(operand -> layout.varies(operand) && !defined.contains(operand))
                .forEach(operand -> {
                    push(operand);
                    popLocal(operand);
                });
    }

    void writeRows(Plan.Stage stage) {
        method.loop(() -> code.iload(StageMethod.WIDTH), () -> {
            switch (stage.statements().getFirst()) {
                case Statement.Store(var at, var values) -> {
                    method.pushPosition(layout.of(values.getFirst()));
                    pushRow(at);
                    copyRow(at, TO_SEGMENT);
                }
                case Statement.Let(var temp)
                when temp.expression() instanceof Expression.Load(var at) -> {
                    pushRow(at);
                    method.pushPosition(layout.of(temp));
                    copyRow(at, TO_ARRAY);
                }
                default -> throw new IllegalArgumentException("only loads and stores are copied by rows");
            }
        });
    }

    private void pushRow(Location at) {
        if (at.isLocal()) {
            statementWriter.pushElement(at);
        } else {
            statementWriter.pushPlace(at, 0);
        }
    }

    private void copyRow(Location at, MethodTypeDesc withSegment) {
        code.iload(StageMethod.WIDTH);
        if (at.isLocal()) {
            code.invokestatic(Bytecode.describe(System.class), "arraycopy", BETWEEN_ARRAYS);
        } else {
            code.invokestatic(Access.SEGMENT, "copy", withSegment, true);
        }
    }

    @Override
    public void push(Value value) {
        if (value instanceof Value.Constant constant) {
            Bytecode.push(code, constant);
        } else if (locals.containsKey(value)) {
            code.loadLocal(Bytecode.kind(value.type()), locals.get(value));
        } else {
            push(layout.of(value));
        }
    }

    @Override
    public void push(Variable variable) {
        push(layout.of(variable));
    }

    private void push(Placement placement) {
        if (!placement.varies()) {
            Bytecode.pushElement(code, NUMBERS, placement.place(), placement.type());
            return;
        }
        method.pushPosition(placement);
        code.arrayLoad(placement.type().isWide() ? TypeKind.LONG : TypeKind.INT);
        if (placement.type().isFloating()) {
            Bytecode.reinterpret(code, placement.type().isWide() ? Type.LONG : Type.INT);
        }
    }

    @Override
    public void pop(Value.Temp temp) {
        popLocal(temp);
        if (!layout.keeps(temp)) {
            return;
        }
        Placement placement = layout.of(temp);
        if (placement.varies()) {
            method.pushPosition(placement);
            push(temp);
            if (temp.type().isFloating()) {
                Bytecode.reinterpret(code, temp.type());
            }
            code.arrayStore(temp.type().isWide() ? TypeKind.LONG : TypeKind.INT);
        } else {
            push(temp);
            Bytecode.popElement(code, NUMBERS, placement.place(), temp.type());
        }
    }

    /** Variables that vary are assigned in vector stages. */
    @Override
    public void pop(Variable variable) {
        Bytecode.popElement(code, NUMBERS, layout.of(variable).place(), variable.type());
    }

    @Override
    public void pushPrivate(Location at) {
        method.pushPosition(at, this::push);
    }

    private void popLocal(Value value) {
        TypeKind kind = Bytecode.kind(value.type());
        code.storeLocal(kind, locals.computeIfAbsent(value, _ -> code.allocateLocal(kind)));
    }
}
