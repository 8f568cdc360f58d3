package dev.texel.compiler.bytecode;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.constantpool.ConstantDynamicEntry;
import java.lang.classfile.instruction.ConstantInstruction.LoadConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;

/**
 * Takes JaCoCo's probes out of a class that was instrumented offline. Each method of such a class first stores an array
 * in a local of its own, and each probe is {@code array[n] = true}.
 */
final class CoverageProbes implements CodeTransform {
    private static final String INITIALIZER = "$jacocoInit";
    private static final int PROBE_INSTRUCTIONS = 4;

    private boolean findingArray;
    private int slotOfArray = -1;
    private int leftOfProbe;

    private CoverageProbes() {}

    static ClassModel remove(ClassModel model) {
        if (model.methods().stream().noneMatch(method -> method.methodName().equalsString(INITIALIZER))) {
            return model;
        }
        // With a shared pool, annotations such as @Parallel would be copied as bytes, and keep their old offsets.
        ClassFile files =
                ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS, ClassFile.ConstantPoolSharingOption.NEW_POOL);
        return files.parse(files.transformClass(
                model, ClassTransform.transformingMethodBodies(CodeTransform.ofStateful(CoverageProbes::new))));
    }

    @Override
    public void accept(CodeBuilder code, CodeElement element) {
        if (!(element instanceof Instruction instruction && isJacocos(instruction))) {
            code.with(element);
        }
    }

    private boolean isJacocos(Instruction instruction) {
        if (findingArray || givesArray(instruction)) {
            findingArray = !(instruction instanceof StoreInstruction);
            slotOfArray = instruction instanceof StoreInstruction store ? store.slot() : -1;
            return true;
        }
        if (instruction instanceof LoadInstruction load && load.slot() == slotOfArray) {
            leftOfProbe = PROBE_INSTRUCTIONS;
        }
        return leftOfProbe-- > 0;
    }

    /** The array is a dynamic constant in classes for Java 11 and later, and the result of a call in older ones. */
    private static boolean givesArray(Instruction instruction) {
        return switch (instruction) {
            case InvokeInstruction call -> call.name().equalsString(INITIALIZER);
            case LoadConstantInstruction load ->
                load.constantEntry() instanceof ConstantDynamicEntry constant
                        && constant.name().equalsString("$jacocoData");
            default -> false;
        };
    }
}
