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

    /** Returns a call to a helper that serves one type only. */
    String call(PreludeFunction helper, String... arguments) {
        return call(helper.label(), helper.code(), arguments);
    }

    /** Returns a call to a helper's version for a type. */
    String call(PreludeFunction helper, Type type, String... arguments) {
        String name = helper.label() + "_" + Syntax.type(type);
        String code = helper.code().replace("$T", Syntax.type(type)).replace("$U", Syntax.unsigned(type));
        return call(name, code, arguments);
    }

    private String call(String name, String code, String... arguments) {
        functions.computeIfAbsent(name, _ -> code.replace("$NAME", name));
        return name + "(" + String.join(", ", arguments) + ")";
    }

    /** Returns one of some integers. A GPU has only 64 KiB for constants, so a run of them takes no table. */
    String entry(List<Long> values, String index) {
        long first = values.getFirst();
        if (first == (int) first && IntStream.range(0, values.size()).allMatch(i -> values.get(i) == first + i)) {
            return "(" + first + "L + " + index + ")";
        }
        return tables.computeIfAbsent(values, _ -> "constants" + tables.size()) + "[" + index + "]";
    }

    void notice(Type type) {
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
