package dev.texel.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Images and buffers on the host. */
class DataTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            UINT8,   254.5,  254
            UINT8,   300,    255
            UINT8,   -1,     0
            INT8,    -200,   -128
            UINT16,  1.5,    2
            INT16,   NaN,    0
            UINT32,  1e10,   4294967295
            UINT32,  -3,     0
            INT32,   -1e10,  -2147483648
            INT64,   1e10,   1e10
            FLOAT16, 65520,  Infinity
            FLOAT16, 2049.0000001, 2050
            FLOAT32, 16777217, 16777216
            FLOAT64, 0.1,    0.1
            """)
    void aStoreRoundsOnceAndSaturates(Component component, double stored, double read) {
        Image image = Image.of(new Format(component, 1), 1, 1);

        image.setDouble(0, 0, stored);

        assertThat(image.getDouble(0, 0)).isEqualTo(read);
    }

    @ParameterizedTest
    @CsvSource({"UINT8, 255, 1", "UINT8, 51, 0.2", "INT8, -127, -1", "INT8, -128, -1", "UINT16, 65535, 1", "INT32, 7, 7"
    })
    void floatsOfNarrowIntegersAreScaled(Component component, int stored, float read) {
        Image image = Image.of(new Format(component, 2), 1, 1);

        image.setInt(0, 0, stored);

        assertThat(image.get4(0, 0)).isEqualTo(new Float4(read, read, 0, 0));
    }

    @Test
    void rawContentsAreInRowMajorOrderAndLentReadOnly() {
        Image volume = Image.of(Format.GREY8, 3, 2, 2);
        volume.setInt(1, 0, 1, 9);

        volume.read(bytes -> {
            assertThat(bytes.toArray(JAVA_BYTE)).containsExactly(0, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0);
            assertThat(bytes.isReadOnly()).isTrue();
        });
    }

    @Test
    void aCropIsACopyThatCanBePastedElsewhere() {
        Image volume = Image.of(Format.GREY16, 4, 3, 2);
        volume.setInt(3, 2, 1, 500);

        Image corner = volume.crop(2, 1, 1, Size.of(2, 2));
        volume.setInt(3, 2, 1, 0);
        volume.paste(corner, 0, 1, 0);

        assertThat(new int[] {corner.getInt(1, 1), volume.getInt(1, 2, 0), volume.getInt(3, 2, 1)})
                .containsExactly(500, 500, 0);
    }

    @Test
    void whatDoesNotFitIsRefusedWithItsNumbers() {
        Image image = Image.of(Format.FLOAT, 4, 3);

        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> image.get(4, 0))
                .withMessage("index 4 is out of range for size 4");
        assertThatIndexOutOfBoundsException().isThrownBy(() -> Ints.of(1).set(1L << 32, 0));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> image.crop(Integer.MAX_VALUE, 0, 0, Size.of(2, 2)))
                .withMessage("a part of 2 x 2 at (2147483647, 0, 0) does not fit in 4 x 3");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> image.paste(Image.of(Format.GREY8, 1, 1), 0, 0, 0))
                .withMessageContaining("the formats differ");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> image.get(0, 0, Codec.ofDouble()))
                .withMessageContaining("but the image's is float32");
    }

    @Test
    void impossibleShapesAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Size.of(3, 0)).withMessageContaining("3 x 0 x 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Size(1, 2, 2, 1))
                .withMessageContaining("of 1 dimensions");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Format(Component.UINT8, 5))
                .withMessageContaining("not 5");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Floats.allocate(-1))
                .withMessageContaining("negative: -1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Image.of(Format.FLOAT4, 1 << 30, 1 << 30, 1 << 30))
                .withMessageContaining("more than any machine holds");
    }

    @Test
    void onlySharedNativeMemoryOfTheRightSizeIsWrapped() {
        try (Arena confined = Arena.ofConfined();
                Arena shared = Arena.ofShared()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Ints.wrap(MemorySegment.ofArray(new int[1])))
                    .withMessageContaining("only native memory");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Ints.wrap(confined.allocate(4)))
                    .withMessageContaining("use Arena.ofShared()");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Image.wrap(Format.RGB8, Size.of(2, 1), shared.allocate(6)))
                    .withMessage("the segment has 6 bytes, but the data takes 8");

            MemorySegment segment = shared.allocateFrom(ValueLayout.JAVA_LONG, 1, 2);
            try (Longs longs = Longs.wrap(segment)) {
                longs.atomicAdd(1, 40);
            }
            assertThat(segment.toArray(ValueLayout.JAVA_LONG)).containsExactly(1, 42);
        }
    }

    @Test
    void elementsKeepEveryBitOfTheirType() {
        Elements<Double> elements = Elements.allocate(Codec.ofDouble(), 2);
        long payload = 0x7ff8_0000_dead_beefL;

        elements.set(1, Double.longBitsToDouble(payload));

        assertThat(Double.doubleToRawLongBits(elements.get(1))).isEqualTo(payload);
        assertThat(elements.byteSize()).isEqualTo(16);
    }
}
