package dev.texel.device.cpu.scalar;

import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.device.cpu.code.Bytecode;
import dev.texel.device.cpu.code.Cells;
import dev.texel.device.cpu.code.RoutineArguments;
import dev.texel.device.cpu.code.Statements;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Where one part keeps values: in its parameters, in its locals, or in the frame. */
final class PartCells implements Cells {
    static final int FRAME = 4;
    static final int PRIVATE_INTS = 5;
    static final int X = 6;
    static final int Y = 8;
    static final int Z = 9;
    static final int WIDTH = 10;

    private final CodeBuilder code;
    private final Program program;
    private final Outlining outline;
    private final Map<Integer, Integer> locals = new HashMap<>();
    private final Map<Value, Integer> arguments = new HashMap<>();

    /** The temps of the frame that have a copy in a local, on every path to the code that is being written. */
    private Set<Value> copied = new HashSet<>();

    PartCells(CodeBuilder code, Program program, Outlining outline) {
        this.code = code;
        this.program = program;
        this.outline = outline;
    }

    /**
     * Initializes a statement's variable and loads its arguments, at the start of the method. The verifier wants the
     * variable assigned on every path, and the JIT would not move the loads out of loops by itself.
     */
    void declare(Statement statement) {
        Statements.variable(statement)
                .filter(variable -> !locals.containsKey(variable.id())
                        && outline.placeOf(variable.id()).isEmpty())
                .ifPresent(variable -> {
                    push(new Value.Constant(variable.type(), 0));
                    pop(variable);
                });
        for (Value operand : Statements.pushed(statement)) {
            if (operand instanceof Value.Argument && !arguments.containsKey(operand)) {
                push(operand);
                arguments.put(operand, code.allocateLocal(Bytecode.kind(operand.type())));
                code.storeLocal(Bytecode.kind(operand.type()), arguments.get(operand));
            }
        }
    }

    /** Copies a statement's operands from the frame to locals, since the JIT is slow to compile a load for each use. */
    void fetchOperands(Statement statement) {
        for (Value operand : Statements.pushed(statement)) {
            if (operand instanceof Value.Temp temp
                    && outline.placeOf(temp.id()).isPresent()
                    && !copied.contains(temp)) {
                push(temp);
                copy(temp);
            }
        }
    }

    private void copy(Value.Temp temp) {
        code.storeLocal(Bytecode.kind(temp.type()), local(temp.id(), temp.type()));
        copied.add(temp);
    }

    /** Writes code that may be skipped, and whose copies are therefore of no use after it. */
    void inScope(Runnable write) {
        Set<Value> outer = copied;
        copied = new HashSet<>(outer);
        write.run();
        copied = outer;
    }

    @Override
    public void push(Value value) {
        switch (value) {
            case Value.Constant constant -> Bytecode.push(code, constant);
            case Value.Argument _
            when arguments.containsKey(value) -> code.loadLocal(Bytecode.kind(value.type()), arguments.get(value));
            case Value.Argument(var type, int slot) -> Bytecode.pushElement(code, NUMBERS, slot, type);
            case Value.Extent(var type, int axis) ->
                Bytecode.pushElement(code, NUMBERS, RoutineArguments.extent(program, axis), type);
            case Value.Index(var type, int axis)
            when axis == 0 -> code.lload(X).conversion(TypeKind.LONG, Bytecode.kind(type));
            case Value.Index index -> code.iload(index.axis() == 1 ? Y : Z);
            case Value.Temp temp
            when copied.contains(temp) -> code.loadLocal(Bytecode.kind(temp.type()), local(temp.id(), temp.type()));
            case Value.Temp temp -> push(temp.id(), temp.type());
        }
    }

    @Override
    public void push(Variable variable) {
        push(variable.id(), variable.type());
    }

    private void push(int id, Type type) {
        outline.placeOf(id)
                .ifPresentOrElse(
                        place -> Bytecode.pushElement(code, FRAME, place, type),
                        () -> code.loadLocal(Bytecode.kind(type), local(id, type)));
    }

    @Override
    public void pop(Value.Temp temp) {
        if (outline.placeOf(temp.id()).isPresent()) {
            copy(temp);
            push(temp);
        }
        pop(temp.id(), temp.type());
    }

    @Override
    public void pop(Variable variable) {
        pop(variable.id(), variable.type());
    }

    private void pop(int id, Type type) {
        outline.placeOf(id)
                .ifPresentOrElse(
                        place -> Bytecode.popElement(code, FRAME, place, type),
                        () -> code.storeLocal(Bytecode.kind(type), local(id, type)));
    }

    /** The private longs follow the frame's own cells. */
    @Override
    public void pushPrivate(Location at) {
        code.aload(at.type().isWide() ? FRAME : PRIVATE_INTS);
        push(at.x());
        if (at.type().isWide()) {
            code.loadConstant(outline.frameSize()).iadd();
        }
    }

    private int local(int id, Type type) {
        return locals.computeIfAbsent(id, _ -> code.allocateLocal(Bytecode.kind(type)));
    }
}
