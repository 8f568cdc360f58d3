package dev.texel.device.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.texel.data.Floats;
import dev.texel.device.guest.GuestSession;
import dev.texel.device.guest.GuestTask;
import dev.texel.device.guest.Picture3;
import dev.texel.device.spi.DeviceSettings;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(FakeDriver.class)
class CudaSessionTest {
    private final Picture3 in = new Picture3().set(1, 2, 3, 4, 5, 6);
    private final Picture3 out = new Picture3();

    @ParameterizedTest
    @EnumSource
    void aCaptureHoldsACopyOfJustWhatChanges(TestDriver driver) {
        GuestTask task = in.mirrorInto(out);
        Floats input = Floats.wrap(in.bytes);
        try (ForeignRuntime runtime = new ForeignRuntime(driver.settings())) {
            long from = runtime.allocate(input);
            long to = runtime.allocate(input);
            runtime.upload(input, from);
            CudaGuest guest = CudaGuest.inStream(runtime.context, driver.settings(), () -> runtime.stream);
            try (GuestSession session = new GuestSession(
                    guest, Picture3::describe, it -> new GuestSession.BufferOffset(it.equals(in) ? from : to, 0))) {
                session.rehearse(task, Set.of());
                long rehearsed = session.statistics().launches();
                Runnable resident = runtime.capture(() -> session.run(task, Set.of()));
                assertThat(session.statistics().launches() - rehearsed)
                        .as("the task, and unpadding")
                        .isEqualTo(2);
                Runnable changing = runtime.capture(() -> session.run(task, Set.of(in)));
                assertThat(session.statistics().launches() - rehearsed)
                        .as("and padding too")
                        .isEqualTo(2 + 3);

                in.set(7, 8, 9, 1, 2, 3);
                if (driver == TestDriver.GPU) {
                    resident.run();
                    assertThat(floats(runtime, to)).containsExactly(4, 5, 6, 1, 2, 3);
                    runtime.upload(input, from);
                    changing.run();
                    assertThat(floats(runtime, to)).containsExactly(1, 2, 3, 7, 8, 9);
                }
            }
        }
    }

    private float[] floats(ForeignRuntime runtime, long address) {
        return MemorySegment.ofArray(runtime.download(address, out.bytes.byteSize()))
                .toArray(ValueLayout.JAVA_FLOAT_UNALIGNED);
    }

    @ParameterizedTest
    @EnumSource
    void aThreadWithNoContextHasNoneToShare(TestDriver driver) {
        DeviceSettings settings = driver.settings();
        assertThat(catchThrowable(() -> CudaGuest.besideStream(settings, () -> {})))
                .hasMessageContaining("no CUDA context is current");
    }
}
