package dev.texel.device.cpu.code;

import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_short;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Writes the bytecode that pushes the value of an expression, for one index. It calls only the JIT's intrinsics. */
final class ExpressionWriter {
    private static final ClassDesc MATH = Bytecode.describe(Math.class);
    private static final ClassDesc FAULT = Bytecode.describe(Fault.class);

    private final CodeBuilder code;
    private final Consumer<Value> push;

    /** Takes the way to push an operand. */
    ExpressionWriter(CodeBuilder code, Consumer<Value> push) {
        this.code = code;
        this.push = push;
    }

    void apply(Apply e) {
        if (e.op() == Op.SELECT) {
            push.accept(e.operand(0));
            code.ifThenElse(_ -> push.accept(e.operand(1)), _ -> push.accept(e.operand(2)));
            return;
        }
        e.operands().forEach(push);
        Type from = e.operand(0).type();
        TypeKind kind = Bytecode.kind(from);
        switch (e.op()) {
            case ADD, AND, OR, XOR -> instruction(kind, e.op().name());
            case SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, NEGATE ->
                instruction(kind, e.op().name().substring(0, 3));
            case SHIFT_LEFT -> instruction(kind, "SHL");
            case SHIFT_RIGHT -> instruction(kind, "SHR");
            case SHIFT_RIGHT_UNSIGNED -> instruction(kind, "USHR");
            case NOT -> code.iconst_1().ixor();
            case ABS, MIN, MAX, FMA ->
                math(
                        e.op().name().toLowerCase(Locale.ROOT),
                        kind.upperBound(),
                        e.operands().size());
            case MULTIPLY_HIGH -> math("multiplyHigh", kind.upperBound(), 2);
            case SQRT, FLOOR, CEIL, RINT -> {
                code.conversion(kind, TypeKind.DOUBLE);
                math(e.op().name().toLowerCase(Locale.ROOT), CD_double, 1);
                code.conversion(TypeKind.DOUBLE, kind);
            }
            case LEADING_ZEROS -> integer("numberOfLeadingZeros", kind, 1);
            case BIT_COUNT -> integer("bitCount", kind, 1);
            case EQUAL, LESS, LESS_OR_EQUAL ->
                code.ifThenElse(compare(e, true), CodeBuilder::iconst_1, CodeBuilder::iconst_0);
            case CONVERT -> code.conversion(kind, Bytecode.kind(e.type()));
            case REINTERPRET -> Bytecode.reinterpret(code, from);
            case TO_HALF ->
                code.invokestatic(CD_Float, "floatToFloat16", MethodTypeDesc.of(CD_short, CD_float))
                        .i2c();
            case FROM_HALF ->
                code.i2s().invokestatic(CD_Float, "float16ToFloat", MethodTypeDesc.of(CD_float, CD_short));
            case SELECT -> throw new AssertionError(e);
        }
    }

    /** The JVM names an instruction by its type's initial and its operation, as in {@code FMUL}. */
    private void instruction(TypeKind kind, String operation) {
        code.with(OperatorInstruction.of(Opcode.valueOf(kind.name().charAt(0) + operation)));
    }

    private void math(String name, ClassDesc type, int operands) {
        code.invokestatic(MATH, name, MethodTypeDesc.of(type, Collections.nCopies(operands, type)));
    }

    private void integer(String name, TypeKind kind, int operands) {
        var signature = MethodTypeDesc.of(CD_int, Collections.nCopies(operands, kind.upperBound()));
        code.invokestatic(kind == TypeKind.LONG ? CD_Long : CD_Integer, name, signature);
    }

    /** Compares the operands on the stack, and returns the branch that is taken if the relation holds, or if it fails. */
    Opcode compare(Apply e, boolean holds) {
        TypeKind kind = Bytecode.kind(e.operand(0).type());
        String relation = switch (e.op()) {
            case EQUAL -> holds ? "EQ" : "NE";
            case LESS -> holds ? "LT" : "GE";
            default -> holds ? "LE" : "GT";
        };
        if (kind != TypeKind.INT) {
            // A NaN compares as greater, which none of the three relations accepts.
            instruction(kind, kind == TypeKind.LONG ? "CMP" : "CMPG");
        }
        return Opcode.valueOf((kind == TypeKind.INT ? "IF_ICMP" : "IF") + relation);
    }

    void lookup(Expression.Lookup lookup) {
        push.accept(lookup.index());
        if (LookupTable.serves(lookup)) {
            LookupTable.lookUp(code, lookup);
            return;
        }
        List<SwitchCase> cases = IntStream.range(0, lookup.options().size())
                .mapToObj(i -> SwitchCase.of(i, code.newLabel()))
                .toList();
        Label end = code.newLabel();
        code.tableswitch(cases.getFirst().target(), cases);
        for (SwitchCase option : cases) {
            code.labelBinding(option.target());
            push.accept(lookup.options().get(option.caseValue()));
            code.goto_(end);
        }
        code.labelBinding(end);
    }

    /** Pushes the value, or throws a {@link Fault}. */
    void check(Expression.Check check) {
        TypeKind kind = Bytecode.kind(check.type());
        check.operands().forEach(push);
        if (check instanceof Expression.InRange) {
            integer("compareUnsigned", kind, 2);
            code.ifThen(Opcode.IFGE, _ -> {
                code.loadConstant(check.site());
                check.operands().forEach(push);
                code.invokestatic(FAULT, "at", MethodTypeDesc.of(FAULT, CD_int, kind.upperBound(), kind.upperBound()))
                        .athrow();
            });
        } else {
            if (kind == TypeKind.LONG) {
                code.lconst_0().lcmp();
            }
            code.ifThen(Opcode.IFEQ, _ -> fail(check.site()));
        }
        push.accept(check.value());
    }

    void fail(int site) {
        code.loadConstant(site)
                .invokestatic(FAULT, "at", MethodTypeDesc.of(FAULT, CD_int))
                .athrow();
    }
}
