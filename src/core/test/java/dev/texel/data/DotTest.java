package dev.texel.data;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DotTest {
    @Test
    void pairsEachChannelWithItsOwn() {
        assertThat(new Float4(1, 2, 3, 4).dot(new Float4(1000, 100, 10, 1))).isEqualTo(1234);
        assertThat(new Double4(1, 2, 3, 4).dot(new Double4(1000, 100, 10, 1))).isEqualTo(1234);
    }
}
