package dev.texel.device.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.StructLayout;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has a C compiler check every constant, error code, struct and function type against Khronos's headers. */
class HeadersTest {
    private static final Path HEADER = Path.of("/usr/include/CL/cl.h");
    private static final Pattern NAME = Pattern.compile("(\\w+)\\)?$");

    private final StringBuilder probe = new StringBuilder("""
            #define CL_TARGET_OPENCL_VERSION 300
            #include <stddef.h>
            #include <CL/cl_icd.h>
            """);

    @Test
    void theBindingsAgreeWithTheHeaders(@TempDir Path folder) throws Exception {
        assumeTrue(Files.exists(HEADER), HEADER + " is absent: install opencl-c-headers");
        for (Field field : Cl.class.getDeclaredFields()) {
            switch (field.get(null)) {
                case StructLayout struct -> claimLayout(struct);
                case Object constant -> claim("CL_" + field.getName(), constant);
            }
        }
        for (OpenClStatus status : OpenClStatus.values()) {
            claim("CL_" + status, status.code);
        }
        String header = Files.readString(HEADER);
        for (OpenClFunction call : OpenClFunction.values()) {
            claimType(call, header);
        }
        Process compiler = compile(Files.writeString(folder.resolve("probe.c"), probe));
        String complaints = new String(compiler.getInputStream().readAllBytes(), UTF_8);
        assertThat(compiler.waitFor()).as(complaints).isZero();
    }

    private static Process compile(Path file) {
        try {
            return new ProcessBuilder("cc", "-fsyntax-only", file.toString())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            return abort("there is no C compiler: " + e.getMessage());
        }
    }

    private void claimLayout(StructLayout struct) {
        String name = struct.name().orElseThrow();
        claim("sizeof(" + name + ")", struct.byteSize());
        for (MemoryLayout member : struct.memberLayouts()) {
            member.name().ifPresent(field -> {
                claim("offsetof(%s, %s)".formatted(name, field), Cl.offset(struct, field));
                claim("sizeof(((%s *) 0)->%s)".formatted(name, field), member.byteSize());
            });
        }
    }

    /** Declares a function with the header's own parameters, inside which their sizes can be asked. */
    private void claimType(OpenClFunction call, String header) {
        claim("offsetof(struct _cl_icd_dispatch, %s) / sizeof(void *)".formatted(call.symbol), call.slot);
        Matcher prototype = Pattern.compile("(\\w+) CL_API_CALL\\s+" + call.symbol + "(\\([^;]*\\))\\s*CL_\\w+_SUFFIX")
                .matcher(header);
        assertThat(prototype.find()).as(call.symbol).isTrue();
        claim(
                "sizeof(" + prototype.group(1) + ")",
                call.type().returnLayout().orElseThrow().byteSize());
        String withoutCallbacks = prototype.group(2).replaceAll("\\)\\s*\\([^()]*\\)", "");
        List<String> parameters = List.of(withoutCallbacks.split(",", -1));
        assertThat(call.type().argumentLayouts()).as(call.symbol).hasSameSizeAs(parameters);
        probe.append("void probe_" + call.symbol + prototype.group(2) + " {\n");
        for (int i = 0; i < parameters.size(); i++) {
            String name = NAME.matcher(parameters.get(i).strip())
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
            claim("sizeof(" + name + ")", call.type().argumentLayouts().get(i).byteSize());
        }
        probe.append("}\n");
    }

    private void claim(String expression, Object value) {
        probe.append("_Static_assert((%s) == %s, \"%1$s is not %2$s\");\n".formatted(expression, value));
    }
}
