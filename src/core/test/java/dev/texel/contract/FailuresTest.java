package dev.texel.contract;

import static dev.texel.contract.Checks.assertFails;
import static dev.texel.contract.Checks.ints;
import static dev.texel.contract.Checks.ramp;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Bytes;
import dev.texel.data.Codec;
import dev.texel.data.Elements;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.device.Device;
import dev.texel.device.DeviceMemoryException;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Parameter;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** A kernel that fails touches no other memory, says why and where, and leaves the device usable. */
class FailuresTest {
    private static Task gathering(Ints in, Longs places, Ints out) {
        return Task.fill(out, i -> in.get(places.get(i))).named("gather");
    }

    private static void assertUsable(Device device) {
        Ints out = Ints.allocate(2);
        device.run(gathering(Ints.of(5, 6), Longs.of(1, 0), out));
        device.finish();
        assertThat(out.toArray()).containsExactly(6, 5);
    }

    @OnEveryDevice
    void aLoadOutOfRangeNamesTheTaskTheLineAndTheIndex(Device device) {
        for (long index : new long[] {-1, 4, 1L << 32, Long.MIN_VALUE, Long.MAX_VALUE}) {
            assertFails(device, gathering(ramp(4), Longs.of(0, index, 3), Ints.allocate(3)))
                    .hasMessageMatching("task \"gather\" failed at FailuresTest.java:\\d+: .*")
                    .hasMessageEndingWith("index " + index + " is out of range for size 4")
                    .hasCauseInstanceOf(IndexOutOfBoundsException.class);
            assertUsable(device);
        }
    }

    @OnEveryDevice
    void aStoreOutOfRangeTouchesNothingElse(Device device) {
        try (Arena arena = Arena.ofShared()) {
            MemorySegment all = arena.allocate(JAVA_INT, 300);
            Ints neighbour = ramp(100);
            try (Ints middle = Ints.wrap(all.asSlice(400, 400))) {
                assertFails(device, Task.forEach(100, i -> middle.set(3 * neighbour.get(i) - 100, 7)));
                middle.read(_ -> {});
            }
            assertThat(all.asSlice(0, 400).toArray(JAVA_INT)).containsOnly(0);
            assertThat(all.asSlice(800).toArray(JAVA_INT)).containsOnly(0);
            assertThat(neighbour.toArray()).isEqualTo(ints(100, i -> i));
        }
        assertUsable(device);
    }

    @OnEveryDevice
    void readOnlyMemoryIsReadButNeverWritten(Device device) {
        MemorySegment bytes = Arena.ofAuto().allocateFrom(JAVA_INT, 5, 6);
        Ints locked = Ints.wrap(bytes.asReadOnly());

        assertThatThrownBy(() -> device.run(Task.fill(locked, i -> i).named("spoil")))
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageStartingWith("task \"spoil\" writes wrapped memory that is read-only");

        Ints out = Ints.allocate(2);
        device.run(gathering(locked, Longs.of(1, 0), out));
        assertThat(out.toArray()).containsExactly(6, 5);
        assertThat(locked.toArray()).containsExactly(5, 6);
    }

    @OnEveryDevice
    void aPixelPastTheEndOfARowIsNotInTheNext(Device device) {
        Image image = Image.of(Format.GREY8, 5, 3);

        assertFails(device, Task.forEach(6, 2, (x, y) -> image.set(x, y, 1f)))
                .hasMessageEndingWith("index 5 is out of range for size 5");
    }

    @OnEveryDevice
    void aCheckThatWasMadeAtLaunchIsMadeAtEachOne(Device device) {
        Ints in = ramp(10);
        Ints out = Ints.allocate(8);
        Parameter.OfInt offset = Parameter.of(2);
        Task task = Task.fill(out, i -> in.get(i + offset.get()));
        device.run(task);

        for (int wrong : new int[] {3, -1, Integer.MAX_VALUE}) {
            offset.set(wrong);
            assertFails(device, task).hasMessageContaining("is out of range for size 10");
        }

        offset.set(1);
        device.run(task);
        assertThat(out.toArray()).isEqualTo(ints(8, i -> i + 1));
    }

    @OnEveryDevice
    void everyKindOfFailureIsReported(Device device) {
        Ints values = Ints.of(1, 0, 2);
        Longs out = Longs.allocate(3);
        int[] table = {1, 2};
        Ints[] buffers = new Ints[3];
        buffers[0] = values;
        Parameter.OfInt kind = Parameter.of(0);
        Task task = Task.fill(out, i -> switch (kind.get()) {
            case 0 -> 1 / values.get(i);
            case 1 -> 1L % values.get(i);
            case 2 -> table[i];
            case 3 -> new int[] {4, 5}[i];
            case 4 -> buffers[i].get(0);
            case 5 -> Math.addExact(Integer.MAX_VALUE, i);
            case 6 -> (Integer) (i == 1 ? out : (Object) i);
            case 7 -> put(new Integer[1], i == 1 ? out : (Object) i);
            default -> throw new UnsupportedOperationException();
        });
        List<String> causes = List.of(
                "/ by zero",
                "/ by zero",
                "ndex 2 ",
                "ndex 2 ",
                "(NullPointerException|null)",
                "(ArithmeticException|overflow)",
                "(ClassCastException|cannot be cast)",
                "(ArrayStoreException|Longs)",
                "it threw UnsupportedOperationException");

        for (int i = 0; i < causes.size(); i++) {
            kind.set(i);
            assertFails(device, task).hasMessageMatching(".* at FailuresTest.java:\\d+: .*" + causes.get(i) + ".*");
        }
        assertUsable(device);
    }

    @OnEveryDevice
    void aConstantMessageIsKept(Device device) {
        assertFails(device, Task.forEach(2, i -> {
                    if (i == 1) {
                        throw new IllegalStateException("the matrix is singular");
                    }
                }))
                .hasMessageMatching(".* at FailuresTest.java:\\d+: the matrix is singular");
        assertFails(device, Task.forEach(1, i -> {
                    if (i == 1) {
                        throw new IllegalStateException("one");
                    }
                    throw new IllegalStateException("zero");
                }))
                .hasMessageMatching(".*: (zero|it threw IllegalStateException)");
    }

    private static int put(Object[] array, Object element) {
        array[0] = element;
        return array.length;
    }

    @OnEveryDevice
    void aKernelThatReturnsNullIsToldSo(Device device) {
        assertFails(device, Task.fill4(Image.of(Format.RGBA8, 3, 2), (x, _) -> x == 1 ? null : Int4.ZERO))
                .hasMessageContaining("that a kernel returns, cannot be null");
        assertFails(device, Task.fill(Elements.allocate(Codec.ofInt(), 3), i -> i == 1 ? null : 0))
                .hasMessageContaining("that a kernel returns, cannot be null");
    }

    @OnEveryDevice
    void aFailureWhoseValueIsUnusedStillCounts(Device device) {
        Ints values = Ints.of(1, 0);

        assertFails(device, Task.forEach(2, i -> {
            int _ = 1 / values.get(i);
        }));
    }

    @OnEveryDevice
    void whatAGuardPreventsDoesNotFail(Device device) {
        Ints in = Ints.of(0, 5, 0);
        Ints none = Ints.allocate(0);
        Ints out = Ints.allocate(5);

        device.run(Task.fill(out, i -> i < 3 && in.get(i) != 0 ? 10 / in.get(i) : i > 9 ? none.get(0) : -1));

        assertThat(out.toArray()).containsExactly(-1, 2, -1, -1, -1);
    }

    @OnEveryDevice
    void readingWhatDependsOnAFailureThrows(Device device) {
        Ints first = Ints.allocate(1);
        Ints second = Ints.allocate(1);

        assertThatThrownBy(() -> {
                    device.run(gathering(ramp(4), Longs.of(4), first), gathering(first, Longs.of(0), second));
                    second.get(0);
                })
                .isInstanceOf(KernelException.class);
        assertUsable(device);
    }

    @OnEveryDevice
    void aFailureThatNobodyReadIsThrownByClose(Device shared) {
        assertThatThrownBy(() -> {
                    try (Device device = TestDevices.open(shared.name())) {
                        device.run(gathering(ramp(4), Longs.of(4), Ints.allocate(1)));
                    }
                })
                .isInstanceOf(KernelException.class);
    }

    @OnEveryDevice(except = {"reference", "cpu"})
    void aDeviceWithNoRoomSaysSoAndStaysUsable(Device device) {
        long bytes = 2 * device.limits().memoryBytes();
        try (Bytes huge = Bytes.allocate(bytes)) {
            assertThatThrownBy(() -> device.run(Task.forEach(1, i -> huge.set(i, (byte) 1))))
                    .isInstanceOfSatisfying(DeviceMemoryException.class, full -> {
                        assertThat(full.requestedBytes()).isGreaterThanOrEqualTo(bytes);
                        assertThat(full.freeBytes()).isLessThan(bytes);
                    });
        }
        assertUsable(device);
    }

    @OnEveryDevice(except = "reference")
    void noneOfAGraphRunsIfSomeOfItIsRefused(Device device) {
        Ints out = Ints.allocate(1);
        Task refused = Task.fill(out, i -> Integer.toString(i).length());

        assertThatThrownBy(() -> device.run(gathering(Ints.of(9), Longs.of(0), out), refused))
                .isInstanceOf(KernelRefusedException.class);

        assertThat(out.get(0)).isZero();
    }
}
