package dev.texel.compiler.ptx;

import static java.util.stream.Collectors.joining;

import dev.texel.compiler.ir.Type;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The text of one kernel as it grows, with the registers and tables that it needs. */
final class PtxBuilder {
    private final StringBuilder body = new StringBuilder();
    private final Map<Bank, Integer> used = new EnumMap<>(Bank.class);
    private final Map<Table, String> tables = new LinkedHashMap<>();
    private final Set<String> declarations = new LinkedHashSet<>();
    private int labels;

    /** Registers have a width and no type, so reinterpreting bits takes no instruction. */
    enum Bank {
        PREDICATE(".pred", "%p"),
        HALF(".b16", "%h"),
        WORD(".b32", "%r"),
        WIDE(".b64", "%d");

        private final String type;
        private final String prefix;

        Bank(String type, String prefix) {
            this.type = type;
            this.prefix = prefix;
        }

        static Bank of(Type type) {
            return type == Type.BOOL ? PREDICATE : type.isWide() ? WIDE : WORD;
        }
    }

    private record Table(Type type, List<Long> entries) {
        String declaration(String name) {
            String values = entries.stream()
                    .map(entry ->
                            "0x" + (type.isWide() ? Long.toHexString(entry) : Integer.toHexString(entry.intValue())))
                    .collect(joining(", "));
            return ".global .align 8 " + bits(type) + " " + name + "[" + entries.size() + "] = {" + values + "};\n";
        }
    }

    /** Returns the suffix of an instruction that computes with a type. */
    static String typed(Type type) {
        return type == Type.BOOL ? ".pred" : (type.isFloating() ? ".f" : ".s") + type.bits();
    }

    /** Returns the suffix of an instruction that only moves or combines bits. */
    static String bits(Type type) {
        return Bank.of(type).type;
    }

    static String vector(List<String> registers) {
        return "{" + String.join(", ", registers) + "}";
    }

    static String at(String base, long offset) {
        return "[" + base + (offset == 0 ? "" : "+" + offset) + "]";
    }

    String register(Bank bank) {
        return bank.prefix + (used.merge(bank, 1, Integer::sum) - 1);
    }

    String register(Type type) {
        return register(Bank.of(type));
    }

    /** Appends an instruction, whose first part may start with a guard. */
    void emit(String instruction, String... operands) {
        body.append("    ").append(instruction).append(operands.length == 0 ? "" : " ");
        body.append(String.join(", ", operands)).append(";\n");
    }

    /** Appends an instruction, and returns the new register that has its result. */
    String compute(Type result, String instruction, String... operands) {
        String register = register(result);
        emit(instruction, register, String.join(", ", operands));
        return register;
    }

    String select(Type type, String condition, String ifTrue, String ifFalse) {
        if (type != Type.BOOL) {
            return compute(type, "selp" + typed(type), ifTrue, ifFalse, condition);
        }
        String result = compute(type, "mov.pred", ifFalse);
        emit("@" + condition + " mov.pred", result, ifTrue);
        return result;
    }

    String label() {
        return "$L" + labels++;
    }

    void place(String label) {
        body.append(label).append(":\n");
    }

    /** Returns the name of an array of constants in global memory. */
    String table(Type type, List<Long> entries) {
        return tables.computeIfAbsent(new Table(type, entries), _ -> "table" + tables.size());
    }

    /** Returns the name of the thread's own array of cells of a type, in what PTX calls local memory. */
    String privateMemory(Type type, int cells) {
        String name = "private" + type.bits();
        declarations.add("    .local .align 16 " + bits(type) + " " + name + "[" + cells + "];\n");
        return name;
    }

    /** Returns the tables, and then the kernel under its heading. */
    String finish(String heading) {
        StringBuilder text = new StringBuilder();
        tables.forEach((table, name) -> text.append(table.declaration(name)));
        text.append(heading).append("\n{\n");
        declarations.forEach(text::append);
        used.forEach((bank, count) -> text.append("    .reg " + bank.type + " " + bank.prefix + "<" + count + ">;\n"));
        return text.append('\n').append(body).append("}\n").toString();
    }
}
