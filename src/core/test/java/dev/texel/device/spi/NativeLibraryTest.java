package dev.texel.device.spi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.device.DeviceException;
import java.lang.foreign.FunctionDescriptor;
import java.util.List;
import org.junit.jupiter.api.Test;

class NativeLibraryTest {
    private static final NativeLibrary.Names C = new NativeLibrary.Names(
            List.of("libabsent.so.0", "libc.so.6"), List.of("msvcrt.dll"), List.of("libSystem.dylib"));

    @Test
    void callsTheFirstFileThatLoads() throws Throwable {
        NativeLibrary library = NativeLibrary.open("a C library", C.here());
        FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, JAVA_INT);
        assertThat((int) library.function("abs", type).invokeExact(-3)).isEqualTo(3);
        assertThat((int) NativeLibrary.caller(type).invokeExact(library.address("abs"), -4))
                .isEqualTo(4);
        assertThatThrownBy(() -> library.address("absent"))
                .isInstanceOf(DeviceException.class)
                .hasMessageEndingWith("has no absent: update the driver");
    }

    @Test
    void saysWhatToInstall() {
        assertThatThrownBy(() -> NativeLibrary.open("the driver", List.of("libabsent.so.1", "libabsent.so")))
                .isInstanceOf(DeviceException.class)
                .hasMessage("libabsent.so.1 or libabsent.so could not be loaded: install the driver");
    }

    @Test
    void knowsEachSystemsNames() {
        assertThat(C.on("Windows 11")).containsExactly("msvcrt.dll");
        assertThat(C.on("Mac OS X")).containsExactly("libSystem.dylib");
        assertThat(C.on("Linux")).contains("libc.so.6");
    }
}
