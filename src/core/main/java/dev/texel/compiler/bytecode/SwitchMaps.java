package dev.texel.compiler.bytecode;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds javac's tables for switches on enums. A module can keep the tables closed to reflection, so they are worked out
 * from the bytecode that fills them.
 */
final class SwitchMaps {
    private SwitchMaps() {}

    /** The code is {@code table = new int[E.values().length]}, and then {@code table[E.A.ordinal()] = 1} and so on. */
    static List<Integer> cases(ClassModel owner, Field table) {
        List<Instruction> code = initializer(owner);
        Object[] constants = {};
        Map<String, Integer> cases = new HashMap<>();
        for (int i = 0; i < code.size(); i++) {
            if (code.get(i) instanceof FieldInstruction use && use.name().equalsString(table.getName())) {
                if (use.opcode() == Opcode.PUTSTATIC) {
                    var values = (InvokeInstruction) code.get(i - 3);
                    constants = Members.type(values.owner(), table.getDeclaringClass())
                            .getEnumConstants();
                } else {
                    Object number = ((ConstantInstruction) code.get(i + 3)).constantValue();
                    cases.put(((FieldInstruction) code.get(i + 1)).name().stringValue(), (Integer) number);
                }
            }
        }
        return Stream.of(constants)
                .map(constant -> cases.getOrDefault(((Enum<?>) constant).name(), 0))
                .toList();
    }

    private static List<Instruction> initializer(ClassModel owner) {
        return owner.methods().stream()
                .filter(method -> method.methodName().equalsString("<clinit>"))
                .flatMap(method -> method.code().stream())
                .flatMap(CodeModel::elementStream)
                .filter(Instruction.class::isInstance)
                .map(Instruction.class::cast)
                .toList();
    }
}
