package dev.texel.io.spi;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberParserTest {
    @ParameterizedTest
    @ValueSource(strings = {"1f", "1d", "1e", ".", "--1", "1.2.3", "1_000", "2024-01", "0x"})
    void otherWordsAreNotNumbers(String word) {
        assertThat(NumberParser.isNumber(word)).isFalse();
    }
}
