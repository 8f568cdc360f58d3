package dev.texel.compiler.opencl;

import static java.util.stream.Collectors.joining;

import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What stands before the kernel: the functions and tables that it uses, and no others. */
final class Prelude {
    /** OpenCL promises 64 KiB of constant memory. Some is left for the driver's own use. */
    private static final int MOST_CONSTANTS = 7 * 1024;

    private final Dialect dialect;
    private final Map<String, String> functions = new LinkedHashMap<>();
    private final Set<String> softFunctions = new HashSet<>();

    /** All tables, end to end, since a device may count each array as one of only eight constant arguments. */
    private final List<Long> constants = new ArrayList<>();

    private final Map<List<Long>, Integer> tableStarts = new HashMap<>();
    private boolean doubles;

    Prelude(Dialect dialect) {
        this.dialect = dialect;
    }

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

    /** Returns a call to a function of {@link SoftFloat}. */
    String callSoft(String name, List<String> arguments) {
        softFunctions.add(name);
        return name + "(" + String.join(", ", arguments) + ")";
    }

    /**
     * Returns the code that picks one of some integers by an index. Constant memory is small, so consecutive integers
     * are computed instead of being put in a table, and comparisons serve once it is full.
     */
    String lookupConstant(List<Long> values, String index) {
        long first = values.getFirst();
        if (first == (int) first && IntStream.range(0, values.size()).allMatch(i -> values.get(i) == first + i)) {
            return "(" + first + "L + " + index + ")";
        }
        if (!tableStarts.containsKey(values) && constants.size() + values.size() <= MOST_CONSTANTS) {
            tableStarts.put(values, constants.size());
            constants.addAll(values);
        }
        Integer start = tableStarts.get(values);
        return start == null
                ? Syntax.choice(values.stream().map(Prelude::literal).toList(), index)
                : "constants[" + start + " + " + index + "]";
    }

    /** Returns the type in which the code holds a value: a device without doubles keeps their bits in longs. */
    Type carrier(Type type) {
        if (type == Type.DOUBLE && !dialect.has(Capability.DOUBLES)) {
            return Type.LONG;
        }
        doubles |= type == Type.DOUBLE;
        return type;
    }

    String text() {
        StringBuilder text = new StringBuilder("#pragma OPENCL FP_CONTRACT OFF\n");
        text.append(doubles ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n\n" : "\n");
        if (!constants.isEmpty()) {
            text.append(constants.stream()
                    .map(Prelude::literal)
                    .collect(joining(", ", "constant long constants[] = {", "};\n\n")));
        }
        if (!softFunctions.isEmpty()) {
            SoftFloat.codeFor(softFunctions).forEach(code -> text.append(code).append("\n\n"));
        }
        functions.values().forEach(code -> text.append(code).append('\n'));
        return text.toString();
    }

    private static String literal(long value) {
        return Syntax.constant(new Value.Constant(Type.LONG, value));
    }
}
