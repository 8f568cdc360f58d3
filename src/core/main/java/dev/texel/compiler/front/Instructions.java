package dev.texel.compiler.front;

import static dev.texel.compiler.front.Symbol.Empty.NULL;

import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.capture.Accessor;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.reflect.Field;
import java.util.List;

/** What each instruction does to a frame. Those that end a block are left to the {@link Activation}. */
final class Instructions {
    private final Translation translation;
    private final ArithmeticInstructions arithmetic;
    private final FieldAccess fields;
    private final ArrayAccess arrays;
    private final Choices choices;
    private final int firstObject;

    Instructions(Translation translation) {
        this.translation = translation;
        this.arithmetic = new ArithmeticInstructions(translation);
        this.fields = new FieldAccess(translation);
        this.arrays = new ArrayAccess(translation);
        this.choices = new Choices(translation);
        this.firstObject = translation.nextObject();
    }

    void execute(Instruction instruction, Frame frame) {
        switch (instruction) {
            case LoadInstruction load -> frame.push(frame.get(load.slot()));
            case StoreInstruction store -> frame.set(store.slot(), frame.pop());
            case IncrementInstruction add -> frame.set(add.slot(), plus(frame.get(add.slot()), add.constant()));
            case ConstantInstruction constant -> frame.push(constant(constant));
            case StackInstruction _ -> frame.shuffle(instruction.opcode());
            case ConvertInstruction convert ->
                frame.push(arithmetic.cast(frame.pop().value(), convert.toType()));
            case OperatorInstruction _
            when instruction.opcode() == Opcode.ARRAYLENGTH -> frame.push(arrays.length(frame.pop()));
            case OperatorInstruction _ -> frame.push(arithmetic.operate(instruction.opcode(), frame));
            case FieldInstruction field -> access(field, frame);
            case ArrayLoadInstruction _ -> {
                List<Symbol> operands = frame.pop(2);
                frame.push(arrays.load(operands.get(0), operands.get(1).value()));
            }
            case ArrayStoreInstruction _ -> {
                List<Symbol> operands = frame.pop(3);
                arrays.store(operands.get(0), operands.get(1).value(), operands.get(2));
            }
            case NewObjectInstruction made -> frame.push(fields.allocate(type(made.className())));
            case NewPrimitiveArrayInstruction made ->
                frame.push(arrays.allocate(arrayOf(made.typeKind()), frame.pop(1)));
            case NewReferenceArrayInstruction made ->
                frame.push(arrays.allocate(type(made.componentType()).arrayType(), frame.pop(1)));
            case NewMultiArrayInstruction made ->
                frame.push(arrays.allocate(type(made.arrayType()), frame.pop(made.dimensions())));
            case TypeCheckInstruction check -> frame.push(check(check, frame.pop()));
            case InvokeInstruction invoke -> new Calls(translation).invoke(invoke, frame, firstObject);
            case InvokeDynamicInstruction invoke -> frame.push(new Bootstraps(translation).invoke(invoke, frame));
            case MonitorInstruction _ -> throw translation.refuse(Refusal.LOCKS, "synchronized");
            case DiscontinuedInstruction _ ->
                throw translation.refuse(Refusal.UNSUPPORTED, "a subroutine", "compile it with a current javac");
            default -> {}
        }
    }

    private Symbol plus(Symbol number, int constant) {
        return new Scalar(translation.code.apply(Op.ADD, number.value(), Value.of(constant)));
    }

    private Symbol constant(ConstantInstruction instruction) {
        if (instruction.opcode() == Opcode.ACONST_NULL) {
            return NULL;
        }
        if (instruction instanceof ConstantInstruction.LoadConstantInstruction load
                && load.constantEntry() instanceof ClassEntry entry) {
            return Symbol.of(translation.captures.constant(type(entry)));
        }
        return switch ((Object) instruction.constantValue()) {
            case Number number ->
                new Scalar(new Value.Constant(Type.of(Types.unboxed(number.getClass())), Accessor.bitsOf(number)));
            case String text -> Symbol.of(translation.captures.constant(text.intern()));
            default ->
                throw translation.refuse(Refusal.UNSUPPORTED, "a dynamic constant", "pass its value in from the host");
        };
    }

    private void access(FieldInstruction instruction, Frame frame) {
        Field field =
                Members.field(type(instruction.owner()), instruction.name().stringValue());
        switch (instruction.opcode()) {
            case GETSTATIC -> frame.push(fields.getStatic(field));
            case GETFIELD -> frame.push(fields.get(frame.pop(), field));
            case PUTFIELD -> {
                Symbol value = frame.pop();
                fields.put(frame.pop(), field, value);
            }
            default -> throw translation.refuse(Refusal.HOST_WRITE, "the static field " + FieldAccess.name(field));
        }
    }

    private Symbol check(TypeCheckInstruction instruction, Symbol reference) {
        Class<?> type = type(instruction.type());
        if (instruction.opcode() == Opcode.CHECKCAST) {
            return choices.cast(reference, type, "ClassCastException");
        }
        return choices.map(
                reference, option -> new Scalar(Value.of(Types.isInstance(option, type, translation.heap) ? 1 : 0)));
    }

    private Class<?> type(ClassEntry entry) {
        return Members.type(entry, translation.here().owner());
    }

    private static Class<?> arrayOf(TypeKind primitive) {
        return Members.type(primitive.upperBound().arrayType(), Object.class);
    }
}
