package dev.texel.device.cpu;

import static dev.texel.compiler.ir.Type.BOOL;
import static dev.texel.compiler.ir.Type.DOUBLE;
import static dev.texel.compiler.ir.Type.FLOAT;
import static dev.texel.compiler.ir.Type.INT;
import static dev.texel.compiler.ir.Type.LONG;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Every operation on every type that it takes, and the operands at which implementations go wrong. */
final class Operations {
    static final List<Type> NUMBERS = List.of(INT, LONG, FLOAT, DOUBLE);
    static final List<Type> TYPES = List.of(BOOL, INT, LONG, FLOAT, DOUBLE);
    static final List<TypedOp> ALL = Stream.of(Op.values())
            .flatMap(op -> domain(op).stream()
                    .flatMap(from -> (op == Op.CONVERT ? NUMBERS : List.of(from))
                            .stream().map(to -> new TypedOp(op, from, to))))
            .toList();

    private Operations() {}

    /** An operation on operands of one type; {@code to} matters only to a conversion. */
    record TypedOp(Op op, Type from, Type to) {
        Value apply(Builder code, Function<Type, Value> operands) {
            return switch (op) {
                case CONVERT -> code.convert(operands.apply(from), to);
                case SELECT -> code.select(operands.apply(BOOL), operands.apply(from), operands.apply(from));
                case FMA -> code.apply(op, operands.apply(from), operands.apply(from), operands.apply(from));
                case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED ->
                    code.apply(op, operands.apply(from), operands.apply(INT));
                case DIVIDE, REMAINDER -> code.apply(op, operands.apply(from), divisor(code, operands.apply(from)));
                case NEGATE,
                        ABS,
                        NOT,
                        LEADING_ZEROS,
                        BIT_COUNT,
                        SQRT,
                        FLOOR,
                        CEIL,
                        RINT,
                        REINTERPRET,
                        TO_HALF,
                        FROM_HALF ->
                    code.apply(op, showsNaN() ? number(code, operands.apply(from)) : operands.apply(from));
                default -> code.apply(op, operands.apply(from), operands.apply(from));
            };
        }

        private boolean showsNaN() {
            return from.isFloating() && (op == Op.REINTERPRET || op == Op.TO_HALF);
        }

        private Value divisor(Builder code, Value any) {
            return from.isFloating()
                    ? any
                    : code.select(
                            code.apply(Op.EQUAL, any, new Value.Constant(from, 0)), new Value.Constant(from, 7), any);
        }
    }

    /** Replaces any NaN with one number, since which NaN an operation gives is left open. */
    private static Value number(Builder code, Value any) {
        return code.select(code.apply(Op.EQUAL, any, any), any, new Value.Constant(any.type(), 12345));
    }

    /** Returns a long that tells a value from every other of its type, NaNs apart. */
    static Value bits(Builder code, Value value) {
        if (value.type() == BOOL) {
            return code.select(value, Value.of(1L), Value.of(0L));
        }
        return code.convert(value.type().isFloating() ? code.apply(Op.REINTERPRET, number(code, value)) : value, LONG);
    }

    /** Returns the value that has these bits. */
    static Value fromBits(Builder code, Value bits, Type type) {
        Value integer = type.isWide() ? bits : code.convert(bits, INT);
        if (type == BOOL) {
            return code.apply(Op.EQUAL, code.apply(Op.AND, integer, Value.of(1)), Value.of(1));
        }
        return type.isFloating() ? code.apply(Op.REINTERPRET, integer) : integer;
    }

    static List<Value.Constant> edges(Type type) {
        DoubleStream reals = DoubleStream.of(
                        0,
                        0.25,
                        0.49999997,
                        0.5,
                        1,
                        1.5,
                        2.5,
                        3.7,
                        255.5,
                        65504,
                        65520,
                        0x1p-24,
                        0x1p-25,
                        0x1p-149,
                        0x1p-1074,
                        0x1p23 - 0.5,
                        0x1p23 + 1,
                        0x1p31 - 128,
                        0x1p31 - 0.5,
                        0x1p31,
                        0x1p52 - 0.5,
                        0x1p52 + 1,
                        0x1p63,
                        Float.MAX_VALUE,
                        Double.MAX_VALUE,
                        Double.POSITIVE_INFINITY,
                        Double.NaN)
                .flatMap(real -> DoubleStream.of(real, -real));
        LongStream integers = LongStream.of(
                        0,
                        1,
                        2,
                        3,
                        7,
                        31,
                        32,
                        33,
                        63,
                        64,
                        255,
                        0x3ff,
                        0x400,
                        0x7bff,
                        0x7c00,
                        0x7e01,
                        0x8000,
                        0xffffff,
                        0x1000001,
                        0x1ffffff,
                        Integer.MAX_VALUE,
                        1L << 31,
                        0xffffffffL,
                        1L << 32,
                        (1L << 53) + 1,
                        (1L << 60) + (1L << 36) + 1,
                        0x123456789abcdefL,
                        Long.MAX_VALUE,
                        Long.MIN_VALUE)
                .flatMap(integer -> LongStream.of(integer, -integer));
        return switch (type) {
            case BOOL -> List.of(Value.FALSE, Value.TRUE);
            case INT ->
                integers.mapToObj(integer -> Value.of((int) integer)).distinct().toList();
            case LONG -> integers.mapToObj(Value::of).distinct().toList();
            case FLOAT ->
                reals.mapToObj(real -> Value.of((float) real)).distinct().toList();
            default -> reals.mapToObj(Value::of).toList();
        };
    }

    private static List<Type> domain(Op op) {
        return switch (op) {
            case NOT -> List.of(BOOL);
            case AND, OR, XOR -> List.of(BOOL, INT, LONG);
            case REMAINDER, SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED, LEADING_ZEROS, BIT_COUNT ->
                List.of(INT, LONG);
            case MULTIPLY_HIGH -> List.of(LONG);
            case SQRT, FLOOR, CEIL, RINT, FMA -> List.of(FLOAT, DOUBLE);
            case TO_HALF -> List.of(FLOAT);
            case FROM_HALF -> List.of(INT);
            case SELECT -> TYPES;
            default -> NUMBERS;
        };
    }
}
