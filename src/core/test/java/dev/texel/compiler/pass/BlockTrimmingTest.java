package dev.texel.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Statement.Block;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.List;
import org.junit.jupiter.api.Test;

class BlockTrimmingTest {
    private static Statement assign(int value) {
        return new Statement.Assign(new Variable(0, Type.INT), Value.of(value));
    }

    @Test
    void blocksStartAtTheirFirstJump() {
        Label outer = new Label(1);
        Label inner = new Label(2);
        Statement skip = new Statement.If(new Value.Argument(Type.BOOL, 0), List.of(new Statement.Jump(inner)));
        Statement leave = new Statement.Jump(outer);
        Statement before =
                new Block(outer, List.of(new Block(inner, List.of(assign(1), skip, assign(2), leave)), assign(3)));
        Statement after = new Block(outer, List.of(new Block(inner, List.of(skip, assign(2), leave)), assign(3)));
        assertThat(BlockTrimming.apply(List.of(before))).containsExactly(assign(1), after);
    }
}
