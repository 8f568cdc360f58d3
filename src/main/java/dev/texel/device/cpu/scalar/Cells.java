package dev.texel.device.cpu.scalar;

import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.code.Bindings;
import dev.texel.device.cpu.code.Bytecode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.Map;

/** Where one method keeps values: in its parameters, in its locals, or in the frame. */
final class Cells {
    static final int NUMBERS = 1;
    static final int SEGMENTS = 2;
    static final int FRAME = 3;
    static final int X = 4;
    static final int Y = 6;
    static final int Z = 7;
    static final int WIDTH = 8;

    private final CodeBuilder code;
    private final Program program;
    private final Outline outline;
    private final Map<Integer, Integer> locals = new HashMap<>();
    private final Map<Value, Integer> arguments = new HashMap<>();

    Cells(CodeBuilder code, Program program, Outline outline) {
        this.code = code;
        this.program = program;
        this.outline = outline;
    }

    /** Readies what a statement uses, at the start of the method: the verifier wants every local assigned. */
    void declare(Statement statement) {
        Outline.variables(statement)
                .filter(variable -> !locals.containsKey(variable.id()) && outline.placeOf(variable.id()).isEmpty())
                .forEach(variable -> set(variable.id(), variable.type(), () -> push(new Value.Constant(variable.type(), 0))));
        for (Value operand : statement.operands()) {
            if (operand instanceof Value.Argument(var type, int slot) && !arguments.containsKey(operand)) {
                arguments.put(operand, code.allocateLocal(Bytecode.kind(type)));
                element(NUMBERS, slot, type);
                code.storeLocal(Bytecode.kind(type), arguments.get(operand));
            }
        }
    }

    void push(Value value) {
        switch (value) {
            case Value.Constant constant -> Bytecode.push(code, constant);
            case Value.Argument(var type, int slot) when !arguments.containsKey(value) -> element(NUMBERS, slot, type);
            case Value.Argument(var type, int _) -> code.loadLocal(Bytecode.kind(type), arguments.get(value));
            case Value.Extent(var type, int axis) -> element(NUMBERS, Bindings.extent(program, axis), type);
            case Value.Index(var type, int axis) when axis == 0 -> code.lload(X).conversion(TypeKind.LONG, Bytecode.kind(type));
            case Value.Index index -> code.iload(index.axis() == 1 ? Y : Z);
            case Value.Temp temp -> get(temp.id(), temp.type());
        }
    }

    /** Pushes a temp or variable. */
    void get(int id, Type type) {
        outline.placeOf(id).ifPresentOrElse(place -> element(FRAME, place, type), () -> code.loadLocal(Bytecode.kind(type), local(id, type)));
    }

    /** Sets a temp or variable to what some code pushes. */
    void set(int id, Type type, Runnable value) {
        value.run();
        code.storeLocal(Bytecode.kind(type), local(id, type));
        outline.placeOf(id).ifPresent(place -> {
            code.aload(FRAME).loadConstant(place).loadLocal(Bytecode.kind(type), local(id, type));
            Bytecode.toBits(code, type);
            code.lastore();
        });
    }

    private int local(int id, Type type) {
        return locals.computeIfAbsent(id, _ -> code.allocateLocal(Bytecode.kind(type)));
    }

    private void element(int array, int place, Type type) {
        code.aload(array).loadConstant(place).laload();
        Bytecode.fromBits(code, type);
    }
}
