package dev.texel.compiler.opencl;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.opencl.KernelParameter.Kind;
import java.util.List;

/** Prints values. The code for each has exactly the value's type, and binds as tightly as a cast does. */
final class OpenClOperands {
    /** Up to this many constants, comparisons are quicker than a load. */
    private static final int LONGEST_CHAIN = 4;

    private final KernelSignature signature;
    private final Prelude prelude;

    OpenClOperands(KernelSignature signature, Prelude prelude) {
        this.signature = signature;
        this.prelude = prelude;
    }

    String of(Value value) {
        Type carrier = prelude.carrier(value.type());
        return switch (value) {
            case Value.Constant constant -> Syntax.constant(new Value.Constant(carrier, constant.bits()));
            case Value.Argument argument -> signature.use(parameter(argument));
            case Value.Index index -> String.valueOf("xyz".charAt(index.axis()));
            case Value.Extent(var type, int axis) -> signature.use(new KernelParameter(Kind.EXTENT, axis, type));
            case Value.Temp temp -> temp.toString();
        };
    }

    List<String> of(List<Value> values) {
        return values.stream().map(this::of).toList();
    }

    String of(Expression.Lookup lookup) {
        List<Value> options = lookup.options();
        String index = of(lookup.index());
        if (options.stream().allMatch(Value.Argument.class::isInstance)) {
            return signature.choose(
                    options.stream().map(o -> parameter((Value.Argument) o)).toList(), index);
        }
        if (options.size() > LONGEST_CHAIN && options.stream().allMatch(Value.Constant.class::isInstance)) {
            List<Long> bits =
                    options.stream().map(o -> ((Value.Constant) o).bits()).toList();
            return Syntax.fromBits(prelude.carrier(lookup.type()), prelude.lookupConstant(bits, index));
        }
        return Syntax.choice(of(options), index);
    }

    /** Returns a parameter of whichever slot is picked. */
    String of(Kind kind, Pick pick) {
        return signature.choose(
                pick.slots().stream()
                        .map(slot -> KernelParameter.of(kind, slot))
                        .toList(),
                of(pick.index()));
    }

    private KernelParameter parameter(Value.Argument argument) {
        return new KernelParameter(Kind.SCALAR, argument.slot(), prelude.carrier(argument.type()));
    }
}
