package dev.texel.device.cpu.batch;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.texel.compiler.ir.Type;
import dev.texel.device.cpu.code.Bytecode;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Collections;

/**
 * Writes calls to the Vector API, on vectors that all have the same number of lanes. Each method takes its operands
 * from the stack and leaves its result there. A type is that of a vector's elements, or of those that a mask is for.
 */
record VectorCalls(CodeBuilder code, int lanes) {
    private static final ClassDesc VECTOR = named("Vector");
    private static final ClassDesc MASK = named("VectorMask");
    private static final ClassDesc SPECIES = named("VectorSpecies");
    private static final ClassDesc OPERATORS = named("VectorOperators");

    private static ClassDesc named(String name) {
        return ClassDesc.of(VectorApi.MODULE, name);
    }

    private static String word(Type type) {
        return switch (type) {
            case LONG -> "Long";
            case FLOAT -> "Float";
            case DOUBLE -> "Double";
            default -> "Int";
        };
    }

    private static ClassDesc vector(Type type) {
        return named(word(type) + "Vector");
    }

    private static ClassDesc element(Type type) {
        return Bytecode.kind(type).upperBound();
    }

    /** Returns the type in which a column holds a type's bits. */
    static Type stored(Type type) {
        return type.isWide() ? Type.LONG : Type.INT;
    }

    void pushSpecies(Type type) {
        code.getstatic(vector(type), "SPECIES_" + lanes * type.bits(), SPECIES);
    }

    /** Takes a species and a number. */
    void broadcast(Type type) {
        code.invokestatic(vector(type), "broadcast", MethodTypeDesc.of(vector(type), SPECIES, element(type)));
    }

    /** Takes a species, an array and a position. */
    void load(Type type) {
        code.invokestatic(
                vector(type),
                "fromArray",
                MethodTypeDesc.of(vector(type), SPECIES, element(type).arrayType(), CD_int));
    }

    /** Casts a vector to its own class. The JIT may box one that it meets in a store before it knows that. */
    void pinClass(Type type) {
        pushSpecies(type);
        code.invokeinterface(SPECIES, "vectorType", MethodTypeDesc.of(CD_Class))
                .swap()
                .invokevirtual(CD_Class, "cast", MethodTypeDesc.of(CD_Object, CD_Object))
                .checkcast(vector(type));
    }

    /** Takes a vector, an array and a position. */
    void store(Type type) {
        code.invokevirtual(
                vector(type),
                "intoArray",
                MethodTypeDesc.of(CD_void, element(type).arrayType(), CD_int));
    }

    /** Pushes a field of {@code VectorOperators}, which goes after the first operand. */
    void pushOperator(String name) {
        String kind = switch (name) {
            case "NEG", "ABS", "SQRT", "LEADING_ZEROS_COUNT", "BIT_COUNT" -> "Unary";
            case "ADD", "MUL", "MIN", "MAX", "AND", "OR", "XOR" -> "Associative";
            case "EQ", "LT", "LE", "GT" -> "Comparison";
            case "FMA" -> "Ternary";
            default -> name.charAt(1) == '2' ? "Conversion" : "Binary";
        };
        code.getstatic(OPERATORS, name, OPERATORS.nested(kind));
    }

    void lanewise(Type type, int operands) {
        ClassDesc operator = OPERATORS.nested(operands == 1 ? "Unary" : operands == 2 ? "Binary" : "Ternary");
        var signature = MethodTypeDesc.of(vector(type), Collections.nCopies(operands - 1, VECTOR))
                .insertParameterTypes(0, operator);
        code.invokevirtual(vector(type), "lanewise", signature);
    }

    /** Takes a vector, an operator and one number for all lanes. */
    void lanewiseByNumber(Type type) {
        code.invokevirtual(
                vector(type), "lanewise", MethodTypeDesc.of(vector(type), OPERATORS.nested("Binary"), element(type)));
    }

    void compare(Type type) {
        code.invokevirtual(vector(type), "compare", MethodTypeDesc.of(MASK, OPERATORS.nested("Comparison"), VECTOR));
    }

    /** Takes the vector for lanes that are not set, the one for lanes that are, and a mask. */
    void blend(Type type) {
        code.invokevirtual(vector(type), "blend", MethodTypeDesc.of(vector(type), VECTOR, MASK));
    }

    /** Adds to each int a multiple of its lane's number. */
    void addIndex(int scale) {
        code.loadConstant(scale)
                .invokevirtual(vector(Type.INT), "addIndex", MethodTypeDesc.of(vector(Type.INT), CD_int));
    }

    /** Takes a vector of places, and the two vectors of ints in which they lie. */
    void selectFromTwo() {
        code.invokevirtual(vector(Type.INT), "selectFrom", MethodTypeDesc.of(vector(Type.INT), VECTOR, VECTOR));
    }

    void logic(String name, int operands) {
        code.invokevirtual(MASK, name, MethodTypeDesc.of(MASK, Collections.nCopies(operands - 1, MASK)));
    }

    void castMask(Type to) {
        pushSpecies(to);
        code.invokevirtual(MASK, "cast", MethodTypeDesc.of(MASK, SPECIES));
    }

    void convert(Type from, Type to) {
        if (from != to) {
            pushOperator(from.name().charAt(0) + "2" + to.name().charAt(0));
            pushSpecies(to);
            code.iconst_0()
                    .invokevirtual(
                            VECTOR,
                            "convertShape",
                            MethodTypeDesc.of(VECTOR, OPERATORS.nested("Conversion"), SPECIES, CD_int));
            code.checkcast(vector(to));
        }
    }

    void reinterpret(Type from, Type to) {
        if (from != to) {
            code.invokevirtual(VECTOR, "reinterpretAs" + word(to) + "s", MethodTypeDesc.of(vector(to)));
        }
    }
}
