package dev.texel.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeapCopyTest {
    @Test
    void anImageCopiesAnArrayRowByRow() {
        short[] counts = {1, 2, 3, 4, 5, -1};
        Image image = Image.copyOf(Format.GREY16, Size.of(3, 2), MemorySegment.ofArray(counts));
        counts[3] = 0;

        assertThat(image.getInt(0, 1)).isEqualTo(4);
        assertThat(image.getInt(2, 1)).isEqualTo(65_535);
    }

    @Test
    void threeChannelsMayBePacked() {
        Image image = Image.copyOf(Format.RGB8, Size.of(2, 1), MemorySegment.ofArray(new byte[] {1, 2, 3, 4, 5, 6}));

        assertThat(image.getInt4(1, 0)).isEqualTo(new Int4(4, 5, 6, 0));
    }

    @Test
    void otherContentsAreRefusedWithTheSizeThatIsNeeded() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Image.copyOf(Format.RGB8, Size.of(2, 2), MemorySegment.ofArray(new byte[13])))
                .withMessageContaining("4 pixels of 3 or 4 bytes, but was given 13 bytes");
    }

    @Test
    void elementsGiveBackTheirList() {
        List<Float4> points = List.of(new Float4(1, 2, 3, 4), Float4.all(-0f));

        assertThat(Elements.of(Codec.ofFloat4(), points).toList()).isEqualTo(points);
        assertThat(Elements.of(Codec.ofLong(), List.of()).toList()).isEmpty();
    }
}
