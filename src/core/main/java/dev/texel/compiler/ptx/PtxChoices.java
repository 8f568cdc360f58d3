package dev.texel.compiler.ptx;

import static dev.texel.compiler.ptx.PtxBuilder.at;
import static dev.texel.compiler.ptx.PtxBuilder.bits;

import dev.texel.compiler.ir.Expression.Lookup;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Prints a choice, by an index that only the run knows, among values, memories or textures. */
record PtxChoices(PtxBuilder code, PtxOperands operands) {
    /** Up to this many options, comparing the index with each is quicker than a load. */
    private static final int FEW = 4;

    String lookup(Lookup lookup) {
        List<Value> options = lookup.options();
        if (options.size() > FEW && options.stream().allMatch(Value.Argument.class::isInstance)) {
            List<Integer> slots = options.stream()
                    .map(option -> ((Value.Argument) option).slot())
                    .toList();
            return field(lookup.type(), new Pick(slots, lookup.index()), operands.block()::scalar);
        }
        if (options.size() > FEW
                && lookup.type() != Type.BOOL
                && options.stream().allMatch(Value.Constant.class::isInstance)) {
            List<Long> entries = options.stream()
                    .map(option -> ((Value.Constant) option).bits())
                    .toList();
            return fromTable(lookup.type(), entries, lookup.index());
        }
        String index = operands.register(lookup.index());
        String result = operands.register(options.getFirst());
        for (int i = 1; i < options.size(); i++) {
            String chosen = code.compute(Type.BOOL, "setp.eq.s32", index, Integer.toString(i));
            result = code.select(lookup.type(), chosen, operands.of(options.get(i)), result);
        }
        return result;
    }

    /** Reads the field of the argument block that belongs to the picked slot. */
    String field(Type type, Pick pick, IntUnaryOperator offsetOfSlot) {
        if (pick.isFixed()) {
            return operands.field(type, offsetOfSlot.applyAsInt(pick.first()));
        }
        List<Long> offsets = pick.slots().stream()
                .map(slot -> (long) offsetOfSlot.applyAsInt(slot))
                .toList();
        long first = offsets.getFirst();
        long step = offsets.get(1) - first;
        if (step > 0 && IntStream.range(0, offsets.size()).allMatch(i -> offsets.get(i) == first + i * step)) {
            return operands.field(
                    type,
                    (int) first,
                    code.compute(Type.INT, "mul.lo.s32", operands.register(pick.index()), Long.toString(step)));
        }
        return operands.field(type, 0, fromTable(Type.INT, offsets, pick.index()));
    }

    private String fromTable(Type type, List<Long> entries, Value index) {
        String table = code.compute(Type.LONG, "mov.u64", code.table(type, entries));
        String size = Integer.toString(type.bits() / Byte.SIZE);
        String address = code.compute(Type.LONG, "mad.wide.u32", operands.register(index), size, table);
        return code.compute(type, "ld.global.nc" + bits(type), at(address, 0));
    }
}
