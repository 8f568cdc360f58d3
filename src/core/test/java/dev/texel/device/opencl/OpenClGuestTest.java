package dev.texel.device.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.compiler.ir.Program;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.memory.Memory;
import dev.texel.device.DeviceException;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Step;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The test plays a host such as TornadoVM, which owns the context and buffers that start with a header. */
class OpenClGuestTest {
    private static final int MEM_REFERENCE_COUNT = 0x1105;
    private static final long HEADER = 24;

    private final OpenClContext owner = OpenClContext.create(Rig.hardware());
    private final Commands commands = new Commands(owner);
    private final List<MemorySegment> buffers = new ArrayList<>();

    @AfterEach
    void release() {
        buffers.forEach(buffer -> owner.api().call(OpenClFunction.RELEASE_MEM_OBJECT, buffer));
        owner.release();
    }

    private OpenClGuest open() {
        return new OpenClGuest(
                owner.handle().address(), owner.hardware().id.address(), DeviceSettings.defaults(), commands::finish);
    }

    private MemorySegment buffer(long... contents) {
        MemorySegment buffer = owner.api()
                .create(
                        OpenClFunction.CREATE_BUFFER,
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

    @Test
    void kernelsWorkInForeignBuffersAndLeaveThemToTheirOwner() {
        MemorySegment from = buffer(-1, -1, -1, 10, 20);
        MemorySegment to = buffer(-1, -1, -1, 0, 0);
        Memory in = Rig.blank(2);
        Memory out = Rig.blank(2);
        try (OpenClGuest device = open()) {
            device.adopt(in, from.address(), HEADER);
            device.adopt(out, to.address(), HEADER);
            Program program = Rig.increment();
            Runnable launch =
                    Rig.launcher((OpenClBackend) device.backend(), program, Rig.arguments(program, 2, out, in));
            launch.run();
            device.leave();
            assertThat(read(to)).containsExactly(-1, -1, -1, 11, 21);

            commands.write(from, HEADER, Arena.ofAuto().allocateFrom(JAVA_LONG, 30));
            device.adopt(in, from.address(), HEADER);
            device.markChanged(in);
            launch.run();
            assertThat(device.backend().counters().snapshot())
                    .satisfies(
                            moved -> assertThat(moved.uploadedBytes() + moved.downloadedBytes() + moved.residentBytes())
                                    .isZero());
            assertThat(Rig.read(out)).containsExactly(31, 21);

            in.putLong(1, 0, 0, 0, 40);
            launch.run();
            device.leave();
            assertThat(read(from)).containsExactly(-1, -1, -1, 30, 40);

            device.adopt(in, buffer(-1, -1, 50, 60).address(), 16);
            launch.run();
        }
        assertThat(read(to)).containsExactly(-1, -1, -1, 51, 61);
        assertThat(owner.api()
                        .ask(OpenClFunction.GET_MEM_OBJECT_INFO, from, MEM_REFERENCE_COUNT)
                        .number())
                .isOne();
    }

    @Test
    void aTextureOverAForeignBufferFollowsItsChanges() {
        MemorySegment texels = buffer(-1, -1, -1, 1, 2, 3, 4);
        Image image = Image.of(new Format(Component.INT32, 4), 1, 2);
        Texture2D texture = Texture2D.of(image, Sampler.point());
        Ints out = Ints.allocate(2);
        try (OpenClGuest device = open()) {
            device.adopt(Memory.of(image), texels.address(), HEADER);
            Step step = device.backend()
                    .prepare(
                            "test",
                            Launch.of(Task.fill(
                                            out, i -> texture.sampleInt4(0, i).z()))
                                    .getFirst());
            step.run();
            assertThat(out.toArray()).containsExactly(2, 4);
            commands.write(texels, HEADER + 8, Arena.ofAuto().allocateFrom(JAVA_LONG, 9));
            device.markChanged(Memory.of(image));
            step.run();
            step.run();
            assertThat(out.toArray()).containsExactly(9, 4);
            assertThat(device.backend().counters().copiedBytes).hasValue(2 * image.byteSize());
        }
    }

    @Test
    void whatDoesNotFitIsRefused() {
        long buffer = buffer(0, 0, 0, 0).address();
        try (OpenClGuest device = open();
                OpenClBackend stranger = Rig.open()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> device.adopt(Rig.blank(2), buffer, HEADER))
                    .withMessage("the cl_mem has 32 bytes, but the data would end at 40");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> device.adopt(Rig.blank(2), buffer, 4))
                    .withMessageContaining("multiple of 8");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> stranger.borrow(Rig.blank(2), buffer, 0))
                    .withMessageContaining("context");
        }
        assertThatThrownBy(
                        () -> new OpenClGuest(owner.handle().address(), 0, DeviceSettings.defaults(), commands::finish))
                .isInstanceOf(DeviceException.class);
    }
}
