package dev.texel.data;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ColourTableTest {
    private final Image line = Image.of(Format.FLOAT4, Size.of(2));

    @Test
    void stagesOfTheWrongShapeAreRefused() {
        ColourTable.Stage curves = ColourTable.Stage.of(line);
        assertThatThrownBy(() -> ColourTable.of(curves, curves)).hasMessageContaining("a cube three");
        assertThatThrownBy(() -> ColourTable.Stage.of(Image.of(Format.FLOAT4, 2, 2)))
                .hasMessageContaining("one or three");
        assertThatThrownBy(() -> new ColourTable.Stage(line, Float4.ZERO, Float4.ZERO))
                .hasMessageContaining("must rise");
    }

    @Test
    void closingATableClosesItsImages() {
        ColourTable.of(ColourTable.Stage.of(line)).close();
        assertThatThrownBy(() -> line.get(0, 0)).isInstanceOf(IllegalStateException.class);
    }
}
