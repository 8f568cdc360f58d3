package dev.texel.device.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import dev.texel.device.DeviceException;
import dev.texel.device.Filtering;
import dev.texel.device.spi.DeviceCopy;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The test plays a host such as TornadoVM, which owns the context and buffers that start with a header. */
class AdoptionTest {
    private static final int MEM_REFERENCE_COUNT = 0x1105;
    private static final long HEADER = 24;

    private final Context owner = Context.create(Rig.hardware());
    private final Commands commands = new Commands(owner);
    private final List<MemorySegment> buffers = new ArrayList<>();

    @AfterEach
    void release() {
        buffers.forEach(buffer -> owner.api().call(Call.RELEASE_MEM_OBJECT, buffer));
        owner.release();
    }

    private OpenClBackend adopt(long queue) {
        return OpenClDriver.adopt(owner.handle().address(), owner.hardware().id.address(), queue, Filtering.NATIVE);
    }

    private MemorySegment buffer(long... contents) {
        MemorySegment buffer = owner.api()
                .create(
                        Call.CREATE_BUFFER,
                        owner.handle(),
                        Cl.MEM_READ_WRITE,
                        8L * contents.length,
                        MemorySegment.NULL);
        commands.write(buffer, 0, Arena.ofAuto().allocateFrom(JAVA_LONG, contents));
        buffers.add(buffer);
        return buffer;
    }

    private long[] read(MemorySegment buffer) {
        MemorySegment host = Arena.ofAuto().allocate(JAVA_LONG, 5);
        commands.read(buffer, 0, host);
        return host.toArray(JAVA_LONG);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void kernelsWorkInForeignBuffersAndLeaveThemToTheirOwner(boolean sharesQueue) {
        MemorySegment from = buffer(-1, -1, -1, 10, 20);
        MemorySegment to = buffer(-1, -1, -1, 0, 0);
        Memory in = Rig.blank(2);
        Memory out = Rig.blank(2);
        try (OpenClBackend device = adopt(sharesQueue ? owner.queue().address() : 0)) {
            DeviceCopy input = device.adopt(in, from.address(), HEADER);
            device.adopt(out, to.address(), HEADER);
            Program program = Rig.increment();
            Runnable launch = Rig.launcher(device, program, Rig.arguments(program, 2, out, in));
            launch.run();
            device.finish();
            assertThat(read(to)).containsExactly(-1, -1, -1, 11, 21);

            commands.write(from, HEADER, Arena.ofAuto().allocateFrom(JAVA_LONG, 30));
            device.locked(input::markWritten);
            launch.run();
            assertThat(device.counters().snapshot())
                    .satisfies(
                            moved -> assertThat(moved.uploadedBytes() + moved.downloadedBytes() + moved.residentBytes())
                                    .isZero());
            assertThat(Rig.read(out)).containsExactly(31, 21);

            in.putLong(1, 0, 0, 0, 40);
            launch.run();
            device.finish();
            assertThat(read(from)).containsExactly(-1, -1, -1, 30, 40);

            device.adopt(in, buffer(-1, -1, 50, 60).address(), 16);
            launch.run();
        }
        assertThat(read(to)).containsExactly(-1, -1, -1, 51, 61);
        assertThat(Rig.read(out)).containsExactly(51, 61);
        assertThat(owner.api()
                        .ask(Call.GET_MEM_OBJECT_INFO, from, MEM_REFERENCE_COUNT)
                        .number())
                .isOne();
    }

    @Test
    void whatDoesNotFitIsRefused() {
        long buffer = buffer(0, 0, 0, 0).address();
        try (OpenClBackend device = adopt(0);
                OpenClBackend stranger = Rig.open()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> device.adopt(Rig.blank(2), buffer, HEADER))
                    .withMessage("the cl_mem has 32 bytes, but the data would end at 40");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> device.adopt(Rig.blank(2), buffer, 4))
                    .withMessageContaining("multiple of 8");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> stranger.adopt(Rig.blank(2), buffer, 0))
                    .withMessageContaining("context");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> adopt(stranger.context.queue().address()))
                    .withMessageContaining("another context");
        }
        assertThatThrownBy(() -> OpenClDriver.adopt(owner.handle().address(), 0, 0, Filtering.NATIVE))
                .isInstanceOf(DeviceException.class);
    }
}
