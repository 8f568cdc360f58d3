package dev.texel.examples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture1D;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

/**
 * A JUnit test of your own kernel needs no GPU. The cpu device runs it through the same compiler and gives the same bits,
 * so a test can assert equality.
 */
final class Example11KernelTest {
    /** The kernel under test: a linear fetch between two texels is their mean. */
    static Task halve(Image in, Floats out) {
        Texture1D row = Texture1D.of(in, Sampler.linear());
        return Task.fill(out, i -> row.sample(2 * i + 1));
    }

    @Test
    void averagesPairs() {
        Image in = Image.copyOf(Format.FLOAT, Size.of(4), MemorySegment.ofArray(new float[] {1, 3, 10, 20}));
        Floats out = Floats.allocate(2);

        try (Device device = Device.open("cpu")) {
            // Runs the compiled kernel, and compares it with the lambda's own bytecode.
            device.verify(halve(in, out)).requireIdentical();
        }

        assertArrayEquals(new float[] {2, 15}, out.toArray());
    }

    @Test
    void verifyFindsARaceThatARunMayHide() {
        Floats total = Floats.allocate(1);
        Task careless = Task.forEach(100, i -> total.set(0, total.get(0) + i)); // should be a Reduction

        try (Device device = Device.open("cpu")) {
            assertFalse(device.verify(careless).isIdentical());
        }
    }
}
