package dev.texel.compiler.bytecode;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the tables for switches on enums: a field if javac made them, and a method if Eclipse's compiler did. A module
 * can keep the tables closed to reflection, so they are worked out from the bytecode that fills them.
 */
public final class SwitchMaps {
    private SwitchMaps() {}

    public static boolean isTable(Member member) {
        return member.getName().startsWith(member instanceof Field ? "$SwitchMap$" : "$SWITCH_TABLE$");
    }

    /** The code is {@code table = new int[E.values().length]}, and then {@code table[E.A.ordinal()] = 1} and so on. */
    static List<Integer> cases(ClassModel owner, Member table) {
        boolean field = table instanceof Field;
        List<Instruction> code = instructions(owner, field ? "<clinit>" : table.getName());
        Object[] constants = {};
        Map<String, Integer> cases = new HashMap<>();
        for (int i = 0; i < code.size(); i++) {
            // One initializer fills all of javac's tables, so there the field tells them apart.
            if (code.get(i).opcode() == Opcode.NEWARRAY && (!field || names(code.get(i + 1), table))) {
                var values = (InvokeInstruction) code.get(i - 2);
                constants =
                        Members.type(values.owner(), table.getDeclaringClass()).getEnumConstants();
            } else if (code.get(i).opcode() == Opcode.IASTORE && (!field || names(code.get(i - 4), table))) {
                Object number = ((ConstantInstruction) code.get(i - 1)).constantValue();
                cases.put(((FieldInstruction) code.get(i - 3)).name().stringValue(), (Integer) number);
            }
        }
        return Stream.of(constants)
                .map(constant -> cases.getOrDefault(((Enum<?>) constant).name(), 0))
                .toList();
    }

    private static boolean names(Instruction instruction, Member table) {
        return instruction instanceof FieldInstruction use && use.name().equalsString(table.getName());
    }

    private static List<Instruction> instructions(ClassModel owner, String methodName) {
        return owner.methods().stream()
                .filter(method -> method.methodName().equalsString(methodName))
                .flatMap(method -> method.code().stream())
                .flatMap(CodeModel::elementStream)
                .filter(Instruction.class::isInstance)
                .map(Instruction.class::cast)
                .toList();
    }
}
