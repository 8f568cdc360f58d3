package dev.texel.device.guest;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.kernel.Task;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/** Another runtime's image, of three floats a pixel with no padding, and what an adapter does for it. */
public final class Picture3 {
    public static final int WIDTH = 2;

    public final MemorySegment bytes = Arena.ofAuto().allocate(ValueLayout.JAVA_FLOAT, 3 * WIDTH);

    public Picture3 set(float... channels) {
        bytes.copyFrom(MemorySegment.ofArray(channels));
        return this;
    }

    public float[] toArray() {
        return bytes.toArray(ValueLayout.JAVA_FLOAT);
    }

    public static ForeignData describe(Object picture) {
        return new ForeignData(new Format(Component.FLOAT32, 3), Size.of(WIDTH, 1), ((Picture3) picture).bytes);
    }

    Image view() {
        return describe(this).image(this);
    }

    /** Returns the task that samples this from right to left, into another. */
    public GuestTask mirrorInto(Picture3 other) {
        return GuestTask.of("mirror", () -> mirror(other.view()), Picture3::describe, List.of());
    }

    Task mirror(Image target) {
        Texture2D texture = Texture2D.of(view(), Sampler.point());
        return Task.fill4(target, (x, _) -> texture.sample4(WIDTH - x - 0.5f, 0.5f));
    }
}
