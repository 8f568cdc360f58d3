package dev.texel.compiler.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BooleanSimplifierTest {
    private static final int INPUTS = 8;

    private final Builder code = new Builder();

    private static Value input(int slot) {
        return new Value.Argument(Type.BOOL, slot);
    }

    @Test
    void aFlattenedShortCircuitIsOneOperation() {
        Value a = input(0);
        Value b = input(1);
        Value onlyB = code.apply(Op.AND, code.not(a), b);
        assertThat(code.apply(Op.OR, a, onlyB)).isEqualTo(code.apply(Op.OR, a, b));
        assertThat(code.apply(Op.OR, code.apply(Op.AND, a, b), onlyB)).isEqualTo(b);
        assertThat(code.apply(Op.AND, a, onlyB)).isEqualTo(Value.FALSE);
    }

    @Test
    void randomFormulasKeepTheirMeaning() {
        Random random = new Random(1);
        for (int formula = 0; formula < 100; formula++) {
            List<Value> values = new ArrayList<>(IntStream.range(0, INPUTS)
                    .mapToObj(BooleanSimplifierTest::input)
                    .toList());
            // Each bit of a long is one random setting of the inputs.
            List<Long> truths = new ArrayList<>(random.longs(INPUTS).boxed().toList());
            for (int step = 0; step < 14; step++) {
                int a = values.size() - 1 - random.nextInt(3);
                int b = values.size() - 1 - random.nextInt(INPUTS);
                boolean and = random.nextBoolean();
                boolean negated = random.nextBoolean();
                values.add(code.apply(
                        and ? Op.AND : Op.OR, values.get(a), negated ? code.not(values.get(b)) : values.get(b)));
                long second = negated ? ~truths.get(b) : truths.get(b);
                truths.add(and ? truths.get(a) & second : truths.get(a) | second);
                assertThat(table(values.getLast(), truths)).isEqualTo(truths.getLast());
            }
        }
    }

    private static long table(Value value, List<Long> inputs) {
        long table = 0;
        for (int bit = 0; bit < Long.SIZE; bit++) {
            int setting = bit;
            long[] arguments = inputs.stream()
                    .limit(INPUTS)
                    .mapToLong(input -> input >>> setting & 1)
                    .toArray();
            table |= Evaluator.uniform(value, arguments) << bit;
        }
        return table;
    }
}
