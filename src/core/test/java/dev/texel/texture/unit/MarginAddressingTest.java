package dev.texel.texture.unit;

import static dev.texel.compiler.ptx.SampleKernels.noise;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.memory.Memory;
import dev.texel.texture.Address;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Plays the device's part with the model: it reads a wider texture, whose margin holds other texels. */
class MarginAddressingTest {
    private static final int MARGIN = 14;
    private static final int WIDTH = 24;
    private static final int HEIGHT = 5;
    private static final float[] ODD = {
        Float.NaN, Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY, -Float.MIN_VALUE, -0f, 1e30f, -1e30f, 70_000
    };

    @ParameterizedTest
    @EnumSource(names = {"UINT8", "INT16", "FLOAT16", "FLOAT32", "INT32"})
    void everyAddressModeGivesTheSameBits(Component component) {
        Format format = new Format(component, 2);
        Image wide = noise(Image.of(format, MARGIN + WIDTH, HEIGHT));
        long texel = wide.byteSize() / ((MARGIN + WIDTH) * HEIGHT);
        MemorySegment pixels = Arena.ofAuto().allocate(WIDTH * HEIGHT * texel, Long.BYTES);
        wide.read(bytes -> IntStream.range(0, HEIGHT)
                .forEach(y -> MemorySegment.copy(
                        bytes, (y * (MARGIN + WIDTH) + MARGIN) * texel, pixels, texel * WIDTH * y, WIDTH * texel)));
        Image image = Image.wrap(format, Size.of(WIDTH, HEIGHT), pixels);
        for (Address x : Address.values()) {
            for (Address y : Address.values()) {
                for (int flags = 0; flags < 4; flags++) {
                    compare(view(image, state(component, (flags & 1) != 0, (flags & 2) != 0, x, y)), wide);
                }
            }
        }
    }

    private static void compare(View view, Image wide) {
        MarginAddressing addressing = view.margin();
        View unit = view(wide, addressing.shifted.state());
        boolean normalized = view.state().normalizedCoordinates();
        Random random = new Random(1);
        int byModel = 0;
        for (int i = 0; i < 600; i++) {
            float x = coordinate(random, WIDTH, normalized);
            float y = coordinate(random, HEIGHT, normalized);
            if (addressing.needsModel(x, y)) {
                byModel++;
            } else if (!unit.sample(pastMargin(addressing.pixelX(x)), addressing.pixelY(y), 0, 0)
                    .equals(view.sample(x, y, 0, 0))) {
                throw new AssertionError("%s differs at %s, %s".formatted(view.state(), x, y));
            }
        }
        boolean clamps =
                view.state().addressX() == Address.CLAMP && view.state().addressY() == Address.CLAMP;
        assertThat(byModel)
                .as("%s", view.state())
                .isLessThan(clamps || !view.state().linear() ? 1 : 550);
    }

    /** Adds as a device does, rounding down. A double holds the sum of any x that is not far outside. */
    private static float pastMargin(float x) {
        float nearest = x + MARGIN;
        return nearest > (double) x + MARGIN ? Math.nextDown(nearest) : nearest;
    }

    /** Most of these lie within a texel of an edge. */
    private static float coordinate(Random random, int size, boolean normalized) {
        float pixel = switch (random.nextInt(5)) {
            case 0 -> random.nextFloat(-size, 2 * size);
            case 1 -> random.nextInt(8) == 0 ? ODD[random.nextInt(ODD.length)] : random.nextFloat(size);
            case 2 -> size * random.nextInt(2) + random.nextInt(-2, 3) / 2f + random.nextInt(-3, 4) / 1024f;
            case 3 -> Math.nextDown(random.nextInt(-512, 1024) / 512f);
            default -> size * random.nextInt(2) + random.nextFloat(-1, 1);
        };
        return normalized ? pixel / size : pixel;
    }

    private static UnitState state(Component component, boolean normalized, boolean linear, Address x, Address y) {
        boolean scaled = !component.isFloat() && component != Component.INT32;
        Float4 border = new Float4(0.3f, 0.7f, 0, 0);
        return new UnitState(scaled, false, normalized, linear, x, y, x, border, false, false, false, 0, 0, 0);
    }

    private static View view(Image image, UnitState state) {
        return new View(
                Shape.PLAIN_2D, Backing.ANY, image.format().component(), 2, List.of(Memory.of(image)), state, false);
    }
}
