package dev.texel.compiler.opencl;

import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.List;

/** How OpenCL C spells types, constants and choices. */
final class Syntax {
    private Syntax() {}

    static String type(Type type) {
        return switch (type) {
            case BOOL -> "bool";
            case INT -> "int";
            case LONG -> "long";
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case TEXEL -> "int4";
        };
    }

    static String unsigned(Type type) {
        return type.isWide() ? "ulong" : "uint";
    }

    /** Returns a constant of exactly its type, which no operator beside it can split. */
    static String constant(Value.Constant constant) {
        long bits = constant.bits();
        String text = switch (constant.type()) {
            case BOOL -> bits != 0 ? "true" : "false";
            case INT -> bits == Integer.MIN_VALUE ? "INT_MIN" : Long.toString(bits);
            case LONG -> bits == Long.MIN_VALUE ? "LONG_MIN" : bits + "L";
            case FLOAT -> ofFloat((int) bits);
            case DOUBLE -> ofDouble(bits);
            case TEXEL -> throw new IllegalArgumentException("a texel is never a constant");
        };
        return text.startsWith("-") ? "(" + text + ")" : text;
    }

    private static String ofFloat(int bits) {
        float value = Float.intBitsToFloat(bits);
        // A compiler for a device without subnormals may read such a literal as zero.
        boolean plain = value == 0 || (Float.isFinite(value) && Math.abs(value) >= Float.MIN_NORMAL);
        return plain ? value + "f" : "as_float(0x%xU)".formatted(bits);
    }

    private static String ofDouble(long bits) {
        double value = Double.longBitsToDouble(bits);
        return Double.isFinite(value) ? Double.toString(value) : "as_double(0x%xUL)".formatted(bits);
    }

    /** Returns the code for a number of a type, given the code for a long that holds its bits. */
    static String fromBits(Type type, String code) {
        return switch (type) {
            case LONG -> code;
            case FLOAT -> "as_float((int) " + code + ")";
            case DOUBLE -> "as_double(" + code + ")";
            default -> "(int) " + code;
        };
    }

    /** Returns the option at an index that is in range. */
    static String choice(List<String> options, String index) {
        if (options.stream().allMatch(options.getFirst()::equals)) {
            return options.getFirst();
        }
        StringBuilder chain = new StringBuilder("(");
        for (int i = 0; i < options.size() - 1; i++) {
            chain.append(index + " == " + i + " ? " + options.get(i) + " : ");
        }
        return chain + options.getLast() + ")";
    }
}
