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
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;

/** The uses that javac makes of {@code invokedynamic}: lambdas, switches on patterns, and the equality of records. */
final class Bootstraps {
    private static final Executable EQUALS =
            Members.method(Objects.class, "equals(Ljava/lang/Object;Ljava/lang/Object;)Z");

    private final Translation translation;

    Bootstraps(Translation translation) {
        this.translation = translation;
    }

    Symbol invoke(InvokeDynamicInstruction instruction, Frame frame) {
        List<Symbol> arguments = frame.pop(instruction.typeSymbol().parameterCount());
        return switch (instruction.bootstrapMethod().owner().displayName()) {
            case "LambdaMetafactory" ->
                new Symbol.Struct(
                        type(instruction.typeSymbol().returnType()), Lambda.madeBy(instruction, referrer()), arguments);
            case "SwitchBootstraps" ->
                firstCase(
                        instruction.bootstrapArgs(),
                        arguments.get(0),
                        arguments.get(1).value());
            case String name
            when name.equals("ObjectMethods") && instruction.name().equalsString("equals") ->
                recordEquals(arguments.getFirst(), arguments.getLast());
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

    /** Compares records component by component, each primitive as its box would. */
    private Symbol recordEquals(Symbol self, Symbol other) {
        Class<?> type = referrer();
        return new Choices(translation).split(other, option -> {
            if (!Types.isInstance(option, type, translation.heap)) {
                return new Scalar(Value.of(0));
            }
            Value all = Value.of(1);
            for (Field field : Members.instanceFields(type)) {
                Symbol same = new Calls(translation).call(EQUALS, List.of(boxed(self, field), boxed(option, field)));
                all = translation.code.apply(Op.AND, all, same.value());
            }
            return new Scalar(all);
        });
    }

    private Symbol boxed(Symbol owner, Field field) {
        Symbol value = new FieldAccess(translation).get(owner, field);
        return value instanceof Scalar ? new Symbol.Struct(Types.boxOf(field.getType()), List.of(value)) : value;
    }

    /**
     * Returns the index of the first label from {@code restart} on that matches. When a case's guard fails, javac's
     * code asks again with a later {@code restart}.
     */
    private Symbol firstCase(List<ConstantDesc> labels, Symbol selector, Value restart) {
        Choices choices = new Choices(translation);
        return choices.map(selector, option -> {
            if (option == Symbol.Empty.NULL) {
                return new Scalar(Value.of(-1));
            }
            Value found = Value.of(labels.size());
            for (int i = labels.size() - 1; i >= 0; i--) {
                Value tried = translation.code.apply(Op.LESS_OR_EQUAL, restart, Value.of(i));
                Value matches = labels.get(i) instanceof Integer number
                        ? choices.is(new LambdaCalls(translation).unbox(option).value(), number)
                        : matches(labels.get(i), option) ? Value.TRUE : Value.FALSE;
                found = translation.code.select(translation.code.apply(Op.AND, tried, matches), Value.of(i), found);
            }
            return new Scalar(found);
        });
    }

    private boolean matches(ConstantDesc label, Symbol selector) {
        Object sample = selector instanceof Symbol.Host(var path) ? path.sample() : selector;
        return switch (label) {
            case ClassDesc type -> Types.isInstance(selector, type(type), translation.heap);
            case String name
            when sample instanceof Enum<?> constant -> constant.name().equals(name);
            case DynamicConstantDesc<?> named -> sample instanceof Enum<?> constant && names(named, constant);
            case String _ -> throw translation.refuse(Refusal.STRINGS);
            default ->
                throw translation.refuse(Refusal.UNSUPPORTED, "a switch on a long, float or double", "use if and else");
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
        return Members.type(type, referrer());
    }

    private Class<?> referrer() {
        return translation.here().owner();
    }
}
