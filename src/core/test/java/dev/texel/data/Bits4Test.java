package dev.texel.data;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class Bits4Test {
    @ParameterizedTest
    @EnumSource
    void keepsTheLowBitsOfTheChannelsThatTheFormatHas(Component component) {
        long signallingHalfNan = 0x7c01;
        long pastDouble = Long.MAX_VALUE - 1;
        long mask = -1L >>> (Long.SIZE - Byte.SIZE * component.bytes());
        Image image = Image.of(new Format(component, 3), 1, 1);

        image.set(0, 0, new Bits4(signallingHalfNan, pastDouble, -1, 7));

        assertThat(image.getBits4(0, 0)).isEqualTo(new Bits4(signallingHalfNan & mask, pastDouble & mask, mask, 0));
    }
}
