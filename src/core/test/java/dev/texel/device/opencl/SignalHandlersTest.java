package dev.texel.device.opencl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(
        value = {OS.LINUX, OS.MAC},
        disabledReason = "it needs sigaction")
class SignalHandlersTest {
    /** The JVM handles this signal only to ignore it, so another handler does no harm. */
    private static final int SIGXFSZ = 25;

    private static final long SIG_IGN = 1;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theJvmsHandlerIsLeftWhetherADriverTakesItOrGivesItBack(boolean takes) {
        Arena arena = Arena.ofAuto();
        MemorySegment jvms = SignalHandlers.action(SIGXFSZ, arena);
        MemorySegment drivers = SignalHandlers.action(SIGXFSZ, arena);
        drivers.set(JAVA_LONG, 0, SIG_IGN);
        try {
            SignalHandlers.sigaction(SIGXFSZ, takes ? jvms : drivers, NULL);
            SignalHandlers.keptThrough(() -> {
                SignalHandlers.sigaction(SIGXFSZ, takes ? drivers : jvms, NULL);
                return takes;
            });
            assertThat(SignalHandlers.action(SIGXFSZ, arena).get(JAVA_LONG, 0))
                    .isEqualTo(jvms.get(JAVA_LONG, 0))
                    .isNotEqualTo(SIG_IGN);
        } finally {
            SignalHandlers.sigaction(SIGXFSZ, jvms, NULL);
        }
    }
}
