package dev.texel.device.cpu.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.code.Addressing;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScalarCodeTest {
    /** Every operand comes from another part, which takes the most code. */
    @Test
    void noMethodIsTooLongForTheJit() {
        Builder code = new Builder();
        Value x = new Value.Argument(Type.FLOAT, 0);
        Program program =
                new Program(1, Type.INT, List.of(Type.FLOAT), List.of(), List.of(), List.of(), code.nested(() -> {
                    List<Value> far = IntStream.range(0, 3000)
                            .mapToObj(i -> code.apply(Op.ADD, x, Value.of((float) i)))
                            .toList();
                    IntStream.range(0, 1000)
                            .forEach(i -> code.apply(Op.FMA, far.get(i), far.get(i + 1000), far.get(i + 2000)));
                }));
        assertThat(ScalarCode.generate(program, Addressing.DIRECT).longestMethod())
                .isLessThanOrEqualTo(ScalarCode.HUGE_METHOD);
    }
}
