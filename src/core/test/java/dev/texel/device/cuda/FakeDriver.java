package dev.texel.device.cuda;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.ptx.Toolkit;
import dev.texel.device.spi.NativeLibrary;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Builds {@code fake-driver.c}. As an extension, it fails a test that leaves a fault or an object in that driver. */
final class FakeDriver implements AfterEachCallback {
    private static final Map<String, Long> CHANGED = new HashMap<>();
    private static String file = "";

    static synchronized String file() {
        if (file.isEmpty()) {
            try (InputStream source = FakeDriver.class.getResourceAsStream("fake-driver.c")) {
                File library = Files.createTempFile("fake-driver", ".so").toFile();
                library.deleteOnExit();
                Toolkit.run(
                        new String(source.readAllBytes(), UTF_8),
                        "cc",
                        "-shared",
                        "-fPIC",
                        "-Wl,-Bsymbolic",
                        Toolkit.headers(),
                        "-o",
                        library.getPath(),
                        "-xc",
                        "-");
                file = library.getPath();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return file;
    }

    static long get(String variable) {
        return variable(variable).get(JAVA_LONG, 0);
    }

    /** Sets a variable of the driver's until the test ends. */
    static void set(String variable, long value) {
        CHANGED.putIfAbsent(variable, get(variable));
        variable(variable).set(JAVA_LONG, 0, value);
    }

    private static MemorySegment variable(String name) {
        return NativeLibrary.borrow(
                NativeLibrary.open("the fake", List.of(file())).address(name).address(), Long.BYTES);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (!file.isEmpty()) {
            CHANGED.forEach((name, value) -> variable(name).set(JAVA_LONG, 0, value));
            CHANGED.clear();
            for (String count : List.of("faults", "objects", "retained")) {
                long left = get(count);
                variable(count).set(JAVA_LONG, 0, 0);
                assertThat(left).as(count).isZero();
            }
        }
    }
}
