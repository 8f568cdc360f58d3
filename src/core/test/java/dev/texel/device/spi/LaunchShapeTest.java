package dev.texel.device.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchShapeTest {
    @ParameterizedTest
    @CsvSource({
        "2x4/16x8,   4096, 4096, 1,  2x4/16x8",
        "2x4/16x8,   4096, 1,    1,  2x1/128x1",
        "2x4/16x8,   1,    4096, 1,  1x4/1x128",
        "4x4/32x8,   3,    2,    99, 4x2/1x1x64",
        "1x1/16x8x2, 99,   99,   1,  1x1/32x8",
        "8x8/32x8,   1,    1,    1,  1x1/1x1"
    })
    void noAxisGetsMoreThanItCanUse(String shape, long width, long height, long depth, String fitted) {
        assertThat(LaunchShape.parse(shape).orElseThrow().within(new long[] {width, height, depth}))
                .hasToString(fitted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"4x2", "3x1/32x8", "0x1/32x8", "32x1/32x8", "1x1/32x32", "1x1/1x1x128"})
    void aBadSettingIsRefusedWithAnExample(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LaunchShape.forced(
                        DeviceSettings.defaults().with(DeviceSettings.Key.CUDA_SHAPE, text),
                        DeviceSettings.Key.CUDA_SHAPE))
                .withMessageContainingAll(text, "4x2/32x8");
    }
}
