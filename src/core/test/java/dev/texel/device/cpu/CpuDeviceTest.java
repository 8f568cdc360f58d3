package dev.texel.device.cpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuDeviceTest {
    /** Prints the device and its verdict on a rotation. */
    static final class Rotation {
        private Rotation() {}

        /** Random bits take every path of the float filter. */
        static Graph of(Format format) {
            Image source = Image.of(format, 37, 29);
            byte[] bytes = new byte[(int) source.byteSize()];
            new Random(1).nextBytes(bytes);
            source.write(pixels -> pixels.copyFrom(MemorySegment.ofArray(bytes)));
            Texture2D texture = Texture2D.of(source, Sampler.linear().withAddress(Address.BORDER));
            return Graph.of(Task.fill4(
                    Image.like(source), (x, y) -> texture.sample4(0.87f * x - 0.5f * y + 7, 0.5f * x + 0.87f * y - 5)));
        }

        static void main() {
            try (Device device = Device.open("cpu")) {
                System.out.print(device + " "
                        + device.verify(Graph.of(
                                        of(Format.FLOAT).tasks().getFirst(),
                                        of(Format.RGBA8).tasks().getFirst()))
                                .isIdentical());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -Xshare:auto | auto | scalar code; --add-modules jdk.incubator.vector makes it faster
            --add-exports=java.base/jdk.internal.module=ALL-UNNAMED | vector | vector instructions
            """)
    void aJvmWithoutTheIncubatingModuleWorksAndPrintsNoWarning(String option, String form, String description)
            throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        option,
                        "-XX:TieredStopAtLevel=1",
                        "-Dtexel.cpu=" + form,
                        "-Dtexel.threads=2",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Rotation.class.getName())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .isEqualTo("cpu (2 threads, " + description + ") true");
    }

    /** A prefetch runs before any check, and reads by address. */
    @Test
    void indicesFarOutOfRangeFailOnlyWhereTheyAreChecked() {
        Image image = Image.of(Format.FLOAT, 64, 64);
        Floats empty = Floats.allocate(0);
        try (Device device = TestDevices.openCpu("vector")) {
            Task wild = Task.fill(Image.like(image), (x, y) -> image.get(y, x << 18) + empty.get(x << 24));
            assertThatThrownBy(() -> device.run(wild))
                    .isInstanceOf(KernelException.class)
                    .hasMessageContaining("CpuDeviceTest.java");
        }
    }
}
