package dev.texel.data.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostCapacityTest {
    private static final long MIB = 1 << 20;

    @TempDir
    Path proc;

    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            a container binds, 1024, 50000, 300, 692
            other programs bind, 32768, 2000, 300, 1588
            all is taken, 1024, 50000, 1000, 0
            """)
    void linuxSaysWhatIsLeft(String name, long total, long available, long taken, long room) throws IOException {
        Files.writeString(
                proc.resolve("meminfo"),
                "MemFree:   12 kB\nMemAvailable:   " + 1024 * available + " kB\nSwapFree:  102400 kB\n");
        Files.writeString(
                Files.createDirectory(proc.resolve("self")).resolve("status"),
                "Name:\tjava\nRssAnon:\t " + 1024 * taken
                        + " kB\nRssFile:\t 99999 kB\nRssShmem:\t 0 kB\nVmSwap:\t 0 kB\n");

        assertThat(new HostCapacity(total * MIB, proc).room(0)).as(name).isEqualTo(room * MIB);
    }

    @Test
    void elsewhereAnEstimateServes() {
        assertThat(new HostCapacity(1024 * MIB, proc).room(500 * MIB)).isEqualTo(492 * MIB);
    }

    @Test
    void dataThatTheMachineCannotHoldIsRefused() {
        try (Bytes huge = Bytes.allocate(1L << 46)) {
            assertThatThrownBy(() -> huge.set(0, (byte) 1))
                    .isInstanceOf(OutOfMemoryError.class)
                    .hasMessageContainingAll("the host has no room", "are free", "close data");
        }
    }
}
