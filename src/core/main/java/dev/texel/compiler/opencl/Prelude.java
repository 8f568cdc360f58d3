package dev.texel.compiler.opencl;

import static java.util.stream.Collectors.joining;

import dev.texel.compiler.ir.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What stands before the kernel: the functions and tables that it uses, and no others. */
final class Prelude {
    private final Map<String, String> functions = new LinkedHashMap<>();
    private final Map<List<Long>, String> tables = new LinkedHashMap<>();
    private boolean doubles;

    /** Returns a call to a function that serves one type only. */
    String call(PreludeFunction function, String... arguments) {
        return call(function.label(), function.code(), arguments);
    }

    /** Returns a call to a function's version for a type. */
    String call(PreludeFunction function, Type type, String... arguments) {
        String name = function.label() + "_" + Syntax.type(type);
        String code = function.code().replace("$T", Syntax.type(type)).replace("$U", Syntax.unsigned(type));
        return call(name, code, arguments);
    }

    private String call(String name, String code, String... arguments) {
        functions.computeIfAbsent(name, _ -> code.replace("$NAME", name));
        return name + "(" + String.join(", ", arguments) + ")";
    }

    /**
     * Returns the code that picks one of some integers by an index. A GPU has only 64 KiB for constants, so consecutive
     * integers are computed instead of being put in a table.
     */
    String lookupConstant(List<Long> values, String index) {
        long first = values.getFirst();
        if (first == (int) first && IntStream.range(0, values.size()).allMatch(i -> values.get(i) == first + i)) {
            return "(" + first + "L + " + index + ")";
        }
        return tables.computeIfAbsent(values, _ -> "constants" + tables.size()) + "[" + index + "]";
    }

    /** Notes that the code uses a type, since doubles need an extension to be enabled. */
    void noteType(Type type) {
        doubles |= type == Type.DOUBLE;
    }

    boolean needsDoubles() {
        return doubles;
    }

    String text() {
        StringBuilder text = new StringBuilder("#pragma OPENCL FP_CONTRACT OFF\n");
        text.append(doubles ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n\n" : "\n");
        tables.forEach((values, name) -> text.append("constant long %s[] = {%s};\n\n"
                .formatted(name, values.stream().map(Prelude::literal).collect(joining(", ")))));
        functions.values().forEach(code -> text.append(code).append('\n'));
        return text.toString();
    }

    private static String literal(long value) {
        return value == Long.MIN_VALUE ? "LONG_MIN" : Long.toString(value);
    }
}
