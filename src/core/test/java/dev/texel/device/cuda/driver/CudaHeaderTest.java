package dev.texel.device.cuda.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.ptx.Toolkit;
import java.io.IOException;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.StructLayout;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Has a C compiler check every constant, struct and function against {@code cuda.h}. */
class CudaHeaderTest {
    private final StringBuilder claims = new StringBuilder("""
            #include <stddef.h>
            #include <cuda.h>
            #define QUOTED(name) #name
            #define EXPANDED(name) QUOTED(name)
            """);

    @Test
    void theBindingsAgreeWithTheHeader() throws IllegalAccessException {
        for (Field constant : CudaConstants.class.getDeclaredFields()) {
            claim(constant.getName(), constant.getInt(null));
        }
        for (DeviceAttribute attribute : DeviceAttribute.values()) {
            claim("CU_DEVICE_ATTRIBUTE_" + attribute, attribute.code);
        }
        for (StickyError error : StickyError.values()) {
            claim("CUDA_ERROR_" + error, error.code);
        }
        for (StructLayout struct :
                List.of(CudaStruct.ARRAY, CudaStruct.COPY, CudaStruct.RESOURCE, CudaStruct.TEXTURE)) {
            claim("sizeof(" + struct.name().orElseThrow() + ")", struct.byteSize());
            claimFields(struct.name().orElseThrow(), "", struct, 0);
        }
        for (CudaFunction call : CudaFunction.values()) {
            claim(
                    "sizeof(%s(%s))"
                            .formatted(call.symbol, String.join(",", Collections.nCopies(call.parameters, "0"))),
                    Integer.BYTES);
            if (call != CudaFunction.EVENT_ELAPSED_TIME) {
                claim("sizeof(EXPANDED(" + call.symbol.replace("_v2", "") + "))", call.symbol.length() + 1);
            }
        }
        Toolkit.run(claims.toString(), "cc", "-fsyntax-only", Toolkit.headers(), "-xc", "-");
    }

    /** The toolkit names the type of each version of a function after the release that brought it. */
    @Test
    void everyFunctionIsInCuda114() throws IOException {
        String types = Files.readString(Toolkit.includeFolder().resolve("cudaTypedefs.h"));
        for (CudaFunction call : CudaFunction.values()) {
            List<Integer> releases = Pattern.compile("\\*PFN_" + call.symbol.replace("_v2", "") + "_v(\\d+)\\)")
                    .matcher(types)
                    .results()
                    .map(match -> Integer.valueOf(match.group(1)))
                    .sorted()
                    .toList();
            assertThat(releases.get(call.symbol.endsWith("_v2") ? 1 : 0))
                    .as(call.symbol)
                    .isLessThanOrEqualTo(11_040);
        }
    }

    private void claimFields(String struct, String path, GroupLayout group, long start) {
        for (MemoryLayout member : group.memberLayouts()) {
            member.name().ifPresent(name -> {
                long offset = start + group.byteOffset(PathElement.groupElement(name));
                claim("offsetof(%s, %s)".formatted(struct, path + name), offset);
                claim("sizeof(((%s *) 0)->%s)".formatted(struct, path + name), member.byteSize());
                if (member instanceof GroupLayout inner) {
                    claimFields(struct, path + name + ".", inner, offset);
                }
            });
        }
    }

    private void claim(String expression, long value) {
        claims.append("_Static_assert(%s == %d, \"%1$s\");\n".formatted(expression, value));
    }
}
