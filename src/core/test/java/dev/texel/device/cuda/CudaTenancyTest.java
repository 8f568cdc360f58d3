package dev.texel.device.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.texel.data.Floats;
import dev.texel.device.guest.Guest;
import dev.texel.device.guest.GuestSession;
import dev.texel.device.guest.GuestTask;
import dev.texel.device.guest.Picture3;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(FakeDriver.class)
class CudaTenancyTest {
    private final Picture3 in = new Picture3().set(1, 2, 3, 4, 5, 6);
    private final Picture3 out = new Picture3();

    @ParameterizedTest
    @EnumSource
    void aCaptureHoldsACopyOfJustWhatChanges(Host host) {
        GuestTask task = in.mirrorInto(out);
        Floats input = Floats.wrap(in.bytes);
        try (Landlord landlord = host.load(Landlord::new)) {
            long from = landlord.allocate(input);
            long to = landlord.allocate(input);
            landlord.upload(input, from);
            Guest guest = host.load(() -> Guest.inCudaStream(landlord.context, () -> landlord.stream));
            try (GuestSession tenancy = new GuestSession(
                    guest, Picture3::describe, it -> new GuestSession.Place(it.equals(in) ? from : to, 0))) {
                tenancy.rehearse(task, Set.of());
                long rehearsed = tenancy.statistics().launches();
                Runnable resident = landlord.capture(() -> tenancy.run(task, Set.of()));
                assertThat(tenancy.statistics().launches() - rehearsed)
                        .as("the task, and unpadding")
                        .isEqualTo(2);
                Runnable changing = landlord.capture(() -> tenancy.run(task, Set.of(in)));
                assertThat(tenancy.statistics().launches() - rehearsed)
                        .as("and padding too")
                        .isEqualTo(2 + 3);

                in.set(7, 8, 9, 1, 2, 3);
                if (host == Host.GPU) {
                    resident.run();
                    assertThat(floats(landlord, to)).containsExactly(4, 5, 6, 1, 2, 3);
                    landlord.upload(input, from);
                    changing.run();
                    assertThat(floats(landlord, to)).containsExactly(1, 2, 3, 7, 8, 9);
                }
            }
        }
    }

    private float[] floats(Landlord landlord, long address) {
        return MemorySegment.ofArray(landlord.download(address, out.bytes.byteSize()))
                .toArray(ValueLayout.JAVA_FLOAT_UNALIGNED);
    }

    @ParameterizedTest
    @EnumSource
    void aThreadWithNoContextHasNoneToShare(Host host) {
        assertThat(host.load(() -> catchThrowable(() -> Guest.besideCudaStream(() -> {}))))
                .hasMessageContaining("no CUDA context is current");
    }
}
