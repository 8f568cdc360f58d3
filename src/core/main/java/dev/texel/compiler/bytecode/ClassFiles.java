package dev.texel.compiler.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The bytecode that one compilation reads. Most of it is parsed once for all compilations. */
public final class ClassFiles {
    private static final ClassValue<Parsed> SHARED = new ClassValue<>() {
        @Override
        protected Parsed computeValue(Class<?> type) {
            return parse(type);
        }
    };

    /** jshell redefines its classes in place, so they are read afresh. */
    private final Map<Class<?>, Parsed> snippets = new HashMap<>();

    private record Parsed(
            Optional<ClassModel> model,
            Map<Executable, Optional<MethodCode>> methods,
            Map<Member, List<Integer>> tables) {}

    /** Returns a method's code, unless it is native or abstract or its class loader keeps no class file. */
    public Optional<MethodCode> code(Executable method) {
        Parsed parsed = parsed(method.getDeclaringClass());
        return parsed.methods().computeIfAbsent(method, _ -> parsed.model().flatMap(m -> MethodCode.in(m, method)));
    }

    /** Returns a method's code as the class file has it, if {@link #code} would return any. */
    public Optional<CodeModel> instructions(Executable method) {
        String signature = Members.signature(method);
        return parsed(method.getDeclaringClass()).model().stream()
                .flatMap(model -> model.methods().stream())
                .filter(it -> signature.equals(
                        it.methodName().stringValue() + it.methodType().stringValue()))
                .findFirst()
                .flatMap(MethodModel::code);
    }

    /** Returns the table that the compiler made for switches on an enum: the number of each constant's case. */
    public Optional<List<Integer>> switchMap(Member table) {
        Parsed parsed = parsed(table.getDeclaringClass());
        return parsed.model().map(model -> parsed.tables().computeIfAbsent(table, _ -> SwitchMaps.cases(model, table)));
    }

    private Parsed parsed(Class<?> type) {
        return type.getPackageName().equals("REPL")
                ? snippets.computeIfAbsent(type, ClassFiles::parse)
                : SHARED.get(type);
    }

    private static Parsed parse(Class<?> type) {
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            Optional<ClassModel> model = file == null
                    ? Optional.empty()
                    : Optional.of(CoverageProbes.remove(ClassFile.of().parse(file.readAllBytes())));
            return new Parsed(model, new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the class file of " + type.getName(), e);
        }
    }
}
