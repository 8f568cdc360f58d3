package dev.texel.device.guest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import org.junit.jupiter.api.Test;

class GuestTaskTest {
    private final Picture3 in = new Picture3().set(1, 2, 3, 4, 5, 6);
    private final Picture3 out = new Picture3();

    @Test
    void knowsWhatItTouchesAndRunsOnTheJvm() {
        GuestTask task = in.mirrorInto(out);
        assertThat(task.objects()).containsExactly(in, out);
        assertThat(task.written()).containsExactly(out);
        task.runOnJvm(Picture3::describe);
        assertThat(out.toArray()).containsExactly(4, 5, 6, 1, 2, 3);
    }

    @Test
    void mayNotWriteWhatItSamples() {
        assertThatThrownBy(() -> in.mirrorInto(in)).isInstanceOf(KernelRefusedException.class);
    }

    @Test
    void aLiveProxySeesEachWriteToUnpaddedPixels() {
        Texture2D texture = (Texture2D) ForeignProxy.live(Picture3.describe(in)).texture(Sampler.linear());
        assertThat(texture.sample4(1, 0.5f)).isEqualTo(new Float4(2.5f, 3.5f, 4.5f, 0));
        in.set(0, 0, 0, -2, -4, -6);
        assertThat(texture.sample4(1, 0.5f)).isEqualTo(new Float4(-1, -2, -3, 0));
    }

    @Test
    void anImageMustFitItsArray() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ForeignData(Format.FLOAT, Size.of(7, 1), in.bytes))
                .withMessage("an image of 7 x 1 needs 7 numbers, but its array holds 6");
    }
}
