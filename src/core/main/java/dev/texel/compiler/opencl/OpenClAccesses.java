package dev.texel.compiler.opencl;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.opencl.KernelParameter.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The code for loads, stores and atomics. Addresses are longs, and no access assumes more than its own alignment. */
final class OpenClAccesses {
    static final String LOCAL_MEMORY = "group_memory";

    private final Program program;
    private final OpenClOperands operands;
    private final Prelude prelude;

    /** For each size of element, the widths in bytes at which writable memory is accessed, ORed together. */
    private final Map<Integer, Integer> widths = new HashMap<>();

    OpenClAccesses(Program program, OpenClOperands operands, Prelude prelude) {
        this.program = program;
        this.operands = operands;
        this.prelude = prelude;
        Statement.visit(program.body(), statement -> {
            if (statement instanceof Statement.Store store) {
                noteWidth(store.location());
            } else if (statement instanceof Statement.Let let
                    && let.temp().expression() instanceof Expression.Load load) {
                noteWidth(load.location());
            }
        });
    }

    private void noteWidth(Location at) {
        if (!at.isPrivate() && !program.isConstant(at)) {
            widths.merge(program.elementBytes(at), at.bytes(), (a, b) -> a | b);
        }
    }

    /** Returns the name of the work-item's own array of cells of a type. */
    static String privateMemory(Type type) {
        return "private" + type.bits();
    }

    String load(Location at) {
        return "*" + pointer(at);
    }

    /** Adjacent values go as one vector where their address is aligned to it, which only the kernel can tell. */
    List<String> store(Location at, List<Value> values) {
        String pointer = pointer(at);
        List<String> parts = operands.of(values);
        if (parts.size() == 1) {
            return List.of("*" + pointer + " = " + parts.getFirst() + ";");
        }
        List<String> each = IntStream.range(0, parts.size())
                .mapToObj(i -> "(" + pointer + ")[" + i + "] = " + parts.get(i) + ";")
                .toList();
        if (at.isPrivate() || isPunned(at) || Integer.bitCount(parts.size()) != 1) {
            return each;
        }
        String vector = type(at) + parts.size();
        List<String> lines = new ArrayList<>();
        lines.add("if (((size_t) %s & %d) == 0) {".formatted(address(at), at.bytes() * parts.size() - 1));
        lines.add("    *(%s %s *) %s = (%s) (%s);"
                .formatted(space(at), vector, address(at), vector, String.join(", ", parts)));
        lines.add("} else {");
        each.forEach(line -> lines.add("    " + line));
        lines.add("}");
        return lines;
    }

    String add(Location at, Value value) {
        String pointer = "(volatile " + space(at) + " uint *) " + address(at);
        PreludeFunction addLong = at.isLocal() ? PreludeFunction.ADD_LOCAL_LONG : PreludeFunction.ADD_LONG;
        return at.bytes() == Long.BYTES
                ? prelude.call(addLong, pointer, operands.of(value)) + ";"
                : "atomic_add(" + pointer + ", (uint) " + operands.of(value) + ");";
    }

    private String pointer(Location at) {
        if (at.isPrivate()) {
            return "(" + privateMemory(at.type()) + " + " + operands.of(at.x()) + ")";
        }
        return "(" + (isPunned(at) ? "volatile " : "") + space(at) + " " + type(at) + " *) " + address(at);
    }

    /** C may reorder accesses of different types, even to the same bytes, unless they are volatile. */
    private boolean isPunned(Location at) {
        return !program.isConstant(at) && Integer.bitCount(widths.getOrDefault(program.elementBytes(at), 0)) > 1;
    }

    private static String type(Location at) {
        return switch (at.bytes()) {
            case 1 -> "uchar";
            case 2 -> "ushort";
            default -> Syntax.type(at.type());
        };
    }

    private static String space(Location at) {
        return at.isLocal() ? "local" : "global";
    }

    private String address(Location at) {
        if (at.isLocal()) {
            return "((local uchar *) " + LOCAL_MEMORY + " + " + operands.of(at.x()) + " * " + at.bytes() + ")";
        }
        List<String> terms = new ArrayList<>();
        terms.add(operands.of(Kind.BUFFER, at.memory()));
        terms.add(operands.of(Kind.OFFSET, at.memory()));
        if (!isZero(at.z())) {
            terms.add(operands.of(at.z()) + " * " + operands.of(Kind.SLICE_PITCH, at.memory()));
        }
        if (!isZero(at.y())) {
            terms.add(operands.of(at.y()) + " * " + operands.of(Kind.ROW_PITCH, at.memory()));
        }
        addScaled(terms, at.x(), program.elementBytes(at));
        addScaled(terms, at.part(), at.bytes());
        return "(" + String.join(" + ", terms) + ")";
    }

    private void addScaled(List<String> terms, Value count, int bytes) {
        if (!isZero(count)) {
            terms.add(
                    count instanceof Value.Constant known
                            ? Long.toString(known.bits() * bytes)
                            : operands.of(count) + (bytes == 1 ? "" : " * " + bytes + "L"));
        }
    }

    private static boolean isZero(Value value) {
        return value instanceof Value.Constant constant && constant.bits() == 0;
    }
}
