package dev.texel.compiler.front;

import static dev.texel.compiler.front.Symbol.Empty.NULL;

import dev.texel.compiler.front.Symbol.ComparedPair;
import dev.texel.compiler.front.Symbol.Host;
import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.Opcode;

/** The conditions of branch instructions. */
final class Conditions {
    private final Translation translation;
    private final Builder code;
    private final Choices choices;

    Conditions(Translation translation) {
        this.translation = translation;
        this.code = translation.code;
        this.choices = new Choices(translation);
    }

    /** Pops a branch's operands, and returns whether it is taken. */
    Value of(Opcode opcode, Frame frame) {
        Symbol top = frame.pop();
        return switch (opcode) {
            case IFNULL -> choices.test(top, NULL::equals);
            case IFNONNULL -> code.not(choices.test(top, NULL::equals));
            case IF_ACMPEQ -> same(frame.pop(), top);
            case IF_ACMPNE -> code.not(same(frame.pop(), top));
            case IFEQ, IFNE, IFLT, IFLE, IFGT, IFGE ->
                compare(
                        opcode,
                        top instanceof ComparedPair pair ? pair : new ComparedPair(top.value(), Value.of(0), false));
            default -> compare(opcode, new ComparedPair(frame.pop().value(), top.value(), false));
        };
    }

    private Value compare(Opcode opcode, ComparedPair pair) {
        return switch (opcode) {
            case IFEQ, IF_ICMPEQ -> code.apply(Op.EQUAL, pair.left(), pair.right());
            case IFNE, IF_ICMPNE -> code.not(code.apply(Op.EQUAL, pair.left(), pair.right()));
            case IFLT, IF_ICMPLT -> below(pair, Op.LESS, Op.LESS_OR_EQUAL);
            case IFLE, IF_ICMPLE -> below(pair, Op.LESS_OR_EQUAL, Op.LESS);
            case IFGT, IF_ICMPGT -> code.not(below(pair, Op.LESS_OR_EQUAL, Op.LESS));
            default -> code.not(below(pair, Op.LESS, Op.LESS_OR_EQUAL));
        };
    }

    /**
     * The IR's comparisons are false for a NaN. Where Java needs true for one, the opposite comparison is negated
     * instead.
     */
    private Value below(ComparedPair pair, Op op, Op opposite) {
        return pair.nanIsLess()
                ? code.not(code.apply(opposite, pair.right(), pair.left()))
                : code.apply(op, pair.left(), pair.right());
    }

    private Value same(Symbol left, Symbol right) {
        return choices.is(
                choices.map(left, a -> choices.map(right, b -> identical(a, b))).value(), 1);
    }

    private Symbol identical(Symbol a, Symbol b) {
        if (a instanceof Host(var first) && b instanceof Host(var second)) {
            return Symbol.of(translation.captures.same(first, second));
        }
        boolean untraceable = (a instanceof Struct || b instanceof Struct) && a != NULL && b != NULL;
        if (untraceable && Types.of(a, translation.heap) == Types.of(b, translation.heap)) {
            throw translation.refuse(Refusal.IDENTITY);
        }
        return new Symbol.Scalar(Value.of(a.equals(b) ? 1 : 0));
    }
}
