package dev.texel.compiler.analysis;

import dev.texel.compiler.ir.Value;
import java.util.Map;

/**
 * A range check that the host makes once for a whole launch, with a {@link CheckProver}.
 *
 * @param limit made of constants and arguments alone
 * @param counters the loop counters that have passed their loops' tests where the check stood, by their values
 * @param ceilings for each int that a branch has tested on the way there, what it is less than, made as the limit is
 */
public record HoistedCheck(
        Value index, Value limit, Map<Value, InductionVariable> counters, Map<Value, Value> ceilings) {
    public HoistedCheck(Value index, Value limit) {
        this(index, limit, Map.of(), Map.of());
    }
}
