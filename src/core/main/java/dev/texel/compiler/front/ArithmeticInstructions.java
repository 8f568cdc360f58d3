package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.front.Symbol.ComparedPair;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.library.Remainders;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.List;

/** The instructions that compute with primitives. */
final class ArithmeticInstructions {
    private final Translation translation;
    private final Builder code;

    ArithmeticInstructions(Translation translation) {
        this.translation = translation;
        this.code = translation.code;
    }

    Symbol operate(Opcode opcode, Frame frame) {
        Value right = frame.pop().value();
        return switch (opcode) {
            case INEG, LNEG, FNEG, DNEG -> new Scalar(code.apply(Op.NEGATE, right));
            case LCMP, FCMPG, DCMPG -> new ComparedPair(frame.pop().value(), right, false);
            case FCMPL, DCMPL -> new ComparedPair(frame.pop().value(), right, true);
            case FREM -> remainder("(FF)F", frame.pop(), right);
            case DREM -> remainder("(DD)D", frame.pop(), right);
            case IDIV, LDIV, IREM, LREM ->
                new Scalar(code.apply(op(opcode), frame.pop().value(), translation.checkDivisor(right)));
            default -> new Scalar(code.apply(op(opcode), frame.pop().value(), right));
        };
    }

    /** Returns Java's cast of a number. */
    Value cast(Value value, TypeKind to) {
        return switch (to) {
            case BYTE -> signExtend(value, Byte.SIZE);
            case SHORT -> signExtend(value, Short.SIZE);
            case CHAR -> code.apply(Op.AND, value, Value.of(0xffff));
            case LONG -> code.convert(value, Type.LONG);
            case FLOAT -> translation.widened.cast(value, Type.FLOAT);
            case DOUBLE -> translation.widened.cast(value, Type.DOUBLE);
            default -> code.convert(value, Type.INT);
        };
    }

    private Value signExtend(Value value, int bits) {
        Value spare = Value.of(Integer.SIZE - bits);
        return code.apply(Op.SHIFT_RIGHT, code.apply(Op.SHIFT_LEFT, value, spare), spare);
    }

    private Symbol remainder(String descriptor, Symbol left, Value right) {
        var method = Members.method(Remainders.class, "remainder" + descriptor);
        return new Calls(translation).call(method, List.of(left, new Scalar(right)));
    }

    private static Op op(Opcode opcode) {
        return switch (opcode) {
            case IADD, LADD, FADD, DADD -> Op.ADD;
            case ISUB, LSUB, FSUB, DSUB -> Op.SUBTRACT;
            case IMUL, LMUL, FMUL, DMUL -> Op.MULTIPLY;
            case IDIV, LDIV, FDIV, DDIV -> Op.DIVIDE;
            case IREM, LREM -> Op.REMAINDER;
            case IAND, LAND -> Op.AND;
            case IOR, LOR -> Op.OR;
            case IXOR, LXOR -> Op.XOR;
            case ISHL, LSHL -> Op.SHIFT_LEFT;
            case ISHR, LSHR -> Op.SHIFT_RIGHT;
            case IUSHR, LUSHR -> Op.SHIFT_RIGHT_UNSIGNED;
            default -> throw new IllegalArgumentException(opcode + " is not a binary operator");
        };
    }

    /** Returns the primitive whose bits a load has given. */
    Symbol fromStored(Value bits, Class<?> type) {
        boolean floating = type == float.class || type == double.class;
        return new Symbol.Scalar(
                floating ? translation.code.apply(Op.REINTERPRET, bits) : cast(bits, TypeKind.from(type)));
    }
}
