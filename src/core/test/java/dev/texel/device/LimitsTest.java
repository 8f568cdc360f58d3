package dev.texel.device;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LimitsTest {
    @Test
    void anotherAmountOfMemoryKeepsTheTextureSizes() {
        assertThat(new Limits(1, 2, 3, 4, 5, 6, 7, 8).withMemoryBytes(9)).isEqualTo(new Limits(9, 2, 3, 4, 5, 6, 7, 8));
    }
}
