package dev.texel.tornado;

import dev.texel.compiler.bytecode.ClassFiles;
import dev.texel.compiler.bytecode.Lambda;
import dev.texel.compiler.bytecode.Members;
import java.lang.classfile.Attributes;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.SourceFileAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LineNumber;
import java.lang.invoke.LambdaMetafactory;
import java.lang.reflect.Executable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Looks for a call to a method of some class, in a kernel and in those of the user's methods that it reaches. */
final class CallSearch {
    static final String TORNADO = "uk.ac.manchester.tornado.api.";

    private static final List<String> LIBRARIES =
            List.of("java.", "dev.texel.data.", "dev.texel.texture.", "dev.texel.kernel.", TORNADO);

    private final Class<?> wanted;
    private final ClassFiles classes = new ClassFiles();
    private final Set<Executable> visited = new HashSet<>();

    /** The name of the method called, and the caller's file and line. */
    record Call(String method, String place) {}

    private CallSearch(Class<?> wanted) {
        this.wanted = wanted;
    }

    static Optional<Call> find(Executable kernel, Class<?> wanted) {
        return new CallSearch(wanted).search(kernel);
    }

    /** Returns the method that an instruction in the code of {@code caller} names, unless it is the JDK's. */
    static Optional<Executable> callee(InvokeInstruction call, Class<?> caller) {
        return isJdks(call.owner().asInternalName())
                ? Optional.empty()
                : Members.findMethod(
                        Members.type(call.owner(), caller),
                        call.name().stringValue() + call.type().stringValue());
    }

    /** Returns the method behind the lambdas that an instruction makes, if it makes any. */
    static Optional<Executable> callee(InvokeDynamicInstruction call, Class<?> caller) {
        return call.bootstrapMethod().owner().descriptorString().equals(LambdaMetafactory.class.descriptorString())
                ? Optional.of(Lambda.madeBy(call, caller).method())
                : Optional.empty();
    }

    static boolean isJdks(String internalName) {
        return internalName.startsWith("java/") || internalName.startsWith("[");
    }

    static Optional<SourceFileAttribute> sourceOf(CodeModel code) {
        return code.parent().flatMap(MethodModel::parent).flatMap(type -> type.findAttribute(Attributes.sourceFile()));
    }

    private Optional<Call> search(Executable method) {
        Class<?> owner = method.getDeclaringClass();
        if (isLibrary(owner) || !visited.add(method)) {
            return Optional.empty();
        }
        return classes.instructions(method).flatMap(code -> search(code, owner));
    }

    /** Tells whether a class is the JDK's, Texel's or TornadoVM's. */
    static boolean isLibrary(Class<?> type) {
        return type == Tex.class || LIBRARIES.stream().anyMatch(type.getName()::startsWith);
    }

    private Optional<Call> search(CodeModel code, Class<?> owner) {
        String file = sourceOf(code).map(it -> it.sourceFile().stringValue()).orElse(owner.getName());
        int line = 0;
        for (CodeElement element : code) {
            line = element instanceof LineNumber number ? number.line() : line;
            Optional<Executable> callee = switch (element) {
                case InvokeInstruction call -> callee(call, owner);
                case InvokeDynamicInstruction call -> callee(call, owner);
                default -> Optional.empty();
            };
            Optional<Call> found = callee.isPresent() && callee.get().getDeclaringClass() == wanted
                    ? Optional.of(new Call(callee.get().getName(), file + ":" + line))
                    : callee.flatMap(this::search);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }
}
