package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.Lambda;
import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DynamicConstantDesc;
import java.util.List;

/** The uses that javac makes of {@code invokedynamic}: lambdas, and switches on patterns. */
final class Bootstraps {
    private final Translation translation;

    Bootstraps(Translation translation) {
        this.translation = translation;
    }

    Symbol invoke(InvokeDynamicInstruction instruction, Frame frame) {
        List<Symbol> arguments = frame.pop(instruction.typeSymbol().parameterCount());
        return switch (instruction.bootstrapMethod().owner().displayName()) {
            case "LambdaMetafactory" ->
                new Symbol.Struct(
                        type(instruction.typeSymbol().returnType()), Lambda.madeBy(instruction, user()), arguments);
            case "SwitchBootstraps" ->
                firstCase(
                        instruction.bootstrapArgs(),
                        arguments.get(0),
                        arguments.get(1).value());
            case "StringConcatFactory" -> throw translation.refuse(Refusal.STRINGS);
            default ->
                throw instruction.name().equalsString("toString")
                        ? translation.refuse(Refusal.STRINGS)
                        : translation.refuse(
                                Refusal.UNSUPPORTED,
                                "the generated method " + instruction.name(),
                                "work with the fields themselves");
        };
    }

    /** Returns the first label from {@code restart} on that matches. A guard that fails comes back for a later one. */
    private Symbol firstCase(List<ConstantDesc> labels, Symbol selector, Value restart) {
        Choices choices = new Choices(translation);
        return choices.map(selector, option -> {
            if (option == Symbol.Empty.NULL) {
                return new Scalar(Value.of(-1));
            }
            Value found = Value.of(labels.size());
            for (int i = labels.size() - 1; i >= 0; i--) {
                if (matches(labels.get(i), option)) {
                    found = translation.code.select(
                            translation.code.apply(Op.LESS_OR_EQUAL, restart, Value.of(i)), Value.of(i), found);
                }
            }
            return new Scalar(found);
        });
    }

    private boolean matches(ConstantDesc label, Symbol selector) {
        Object sample = selector instanceof Symbol.Host(var path) ? path.sample() : selector;
        return switch (label) {
            case ClassDesc type -> type(type).isAssignableFrom(Types.of(selector, translation.heap));
            case String name
            when sample instanceof Enum<?> constant -> constant.name().equals(name);
            case DynamicConstantDesc<?> named -> sample instanceof Enum<?> constant && names(named, constant);
            case String _ -> throw translation.refuse(Refusal.STRINGS);
            default ->
                throw translation.refuse(
                        Refusal.UNSUPPORTED, "a switch on a boxed number", "switch on the number itself");
        };
    }

    /** A qualified enum constant is a call of {@code EnumDesc.of}, on a call of {@code ClassDesc.of} and a name. */
    private static boolean names(DynamicConstantDesc<?> label, Enum<?> constant) {
        List<ConstantDesc> parts = label.bootstrapArgsList();
        return parts.getLast().equals(constant.name())
                && parts.get(1) instanceof DynamicConstantDesc<?> owner
                && owner.bootstrapArgsList()
                        .getLast()
                        .equals(constant.getDeclaringClass().getName());
    }

    private Class<?> type(ClassDesc type) {
        return Members.type(type, user());
    }

    private Class<?> user() {
        return translation.here().owner();
    }
}
