package dev.texel.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.device.Verification;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import dev.texel.testing.OnEveryDevice;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Timeout;

/** What {@code verify} finds in a work-group on every device, and {@code run} on the reference. */
@Timeout(120)
class WorkGroupFaultsTest {
    private static void assertReported(Device device, WorkItem.Each kernel, String... parts) {
        Task task = WorkItem.forEach(8, 4, kernel).named("faulty");
        assertReported(() -> device.verify(task), parts);
        if (device.name().equals("reference")) {
            assertReported(() -> device.run(task), parts);
        }
    }

    private static void assertReported(ThrowingCallable call, String... parts) {
        assertThatThrownBy(call)
                .isInstanceOf(KernelException.class)
                .hasMessageStartingWith("task \"faulty\" failed")
                .hasMessageContainingAll(parts)
                .hasMessageContaining(" at WorkGroupFaultsTest.java:")
                .message()
                .doesNotContainPattern("(?<!WorkGroupFaultsTest)\\.java");
    }

    @OnEveryDevice
    void theFirstFaultyGroupIsReportedThoughALaterOneFailsSooner(Device device) {
        Task task = WorkItem.forEach(12, 4, item -> {
                    for (int i = 0; i < (item.groupX() == 1 ? 200 : 0); i++) {
                        item.barrier();
                    }
                    if (item.groupX() > 0 && item.localX() == 2) {
                        item.barrier();
                    }
                })
                .named("faulty");
        assertReported(() -> device.verify(task), "not all items of work-group 1 ");
    }

    @OnEveryDevice
    void anItemReturnsBeforeABarrier(Device device) {
        assertReported(
                device,
                item -> {
                    if (item.x() < 6) {
                        item.barrier();
                    }
                },
                "not all items of work-group 1 reach the same barrier: item 0 comes to a barrier at WorkGroupFaults",
                "and item 2 to the end of the kernel");
    }

    @OnEveryDevice
    void itemsLoopOverABarrierUnequally(Device device) {
        assertReported(
                device,
                item -> {
                    for (int i = 0; i < item.localX(); i++) {
                        item.barrier();
                    }
                },
                "item 0 comes to the end of the kernel, and item 1 to a barrier");
    }

    @OnEveryDevice
    void itemsReachOneBarrierThroughDifferentCalls(Device device) {
        Ints out = Ints.allocate(8);
        assertReported(
                device,
                item -> {
                    if (item.localX() < 3) {
                        storeAfterBarrier(item, out, 1);
                    } else {
                        storeAfterBarrier(item, out, 2);
                    }
                },
                "item 0 comes to a barrier",
                "item 3 to a barrier");
    }

    @OnEveryDevice
    void aPlainRunNamesABarrierThatNotAllReach(Device device) {
        assumeFalse(device.name().startsWith("cuda"), "CUDA counts a thread that has ended as having arrived");
        Task task = WorkItem.forEach(8, 4, item -> {
            if (item.x() < 6) {
                item.barrier();
            }
        });
        assertThatThrownBy(() -> {
                    device.run(task);
                    device.finish();
                })
                .isInstanceOf(KernelException.class)
                .hasMessageContainingAll("not all items", "WorkGroupFaultsTest.java");
    }

    @OnEveryDevice
    void aLocalArrayIsAskedForInALoop(Device device) {
        Ints turns = Ints.of(1);
        Task task = WorkItem.forEach(4, 4, item -> {
            for (int i = 0; i < turns.get(0); i++) {
                item.localInts(4)[item.x()] = i;
            }
        });
        assertThatThrownBy(() -> device.verify(task))
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContaining("asks for a local array in a loop");
    }

    private static void storeAfterBarrier(WorkItem item, Ints out, int value) {
        item.barrier();
        out.set(item.x(), value);
    }

    @OnEveryDevice
    void twoItemsWriteOneLocalElement(Device device) {
        assertReported(
                device,
                item -> item.localInts(4)[item.localX() / 2 + 1]++,
                "work-group 0 has a race: item 1 writes element 1 of local array 1 (int[4] at WorkGroupFaultsTest.java:",
                "), which item 0 writes");
    }

    @OnEveryDevice
    void anItemWritesTheValueThatAnElementAlreadyHas(Device device) {
        assertReported(
                device,
                item -> item.localInts(1)[0] = item.localX() == 3 ? 1 : 0,
                "item 2 writes element 0 of local array 1 (int[1] at WorkGroupFaultsTest.java:",
                "), which item 3 writes");
    }

    @OnEveryDevice
    void anItemClearsWhatOthersAddTo(Device device) {
        assertReported(
                device,
                item -> {
                    int[] counts = item.localInts(4);
                    counts[item.localX()] = 0;
                    item.atomicAdd(counts, 2, 1);
                },
                "item 2 writes element 2 of local array 1 (int[4] at WorkGroupFaultsTest.java:",
                "), which item 0 adds to");
    }

    @OnEveryDevice
    void aRacingReadReachesTheResult(Device device) {
        Ints out = Ints.allocate(8);
        assertReported(
                device,
                item -> {
                    int[] tile = item.localInts(4);
                    tile[item.localX()] = item.groupX();
                    out.set(item.x(), tile[0]);
                },
                "work-group 1 has a race: what item 1 writes to element 5 depends on the order");
    }

    @OnEveryDevice
    void aRacingReadReachesALocalArray(Device device) {
        assertReported(
                device,
                item -> {
                    item.localBytes(1);
                    float[] sums = item.localFloats(4);
                    int i = item.localX();
                    sums[i] = 1;
                    item.barrier();
                    sums[i] += i > 0 ? sums[i - 1] : 0;
                    item.barrier();
                },
                "work-group 0 has a race: what local array 2 (float[4] at WorkGroupFaultsTest.java:",
                ") holds at this barrier depends on the order");
    }

    @OnEveryDevice
    void anItemReadsASumThatOthersStillAddTo(Device device) {
        Ints total = Ints.allocate(1);
        assertReported(
                device,
                item -> {
                    long[] sum = item.localLongs(1);
                    item.atomicAdd(sum, 0, 1);
                    if (item.localX() == 3) {
                        total.atomicAdd(0, (int) sum[0]);
                    }
                },
                "what item 3 writes to element 0 depends on the order");
    }

    @OnEveryDevice
    void itemsShareAnElementOfABufferWithNoBarrier(Device device) {
        Ints data = Ints.allocate(4);
        Task task = WorkItem.forEach(4, 4, item -> data.set(item.x(), data.get(item.x() ^ 1)));
        assertThatThrownBy(() -> device.verify(task))
                .isInstanceOf(KernelException.class)
                .hasMessageContaining("item 1 reads element 0 of an image or buffer, which item 0 writes");
    }

    @OnEveryDevice
    void aBarrierDoesNotOrderTwoGroups(Device device) {
        Ints data = Ints.allocate(8);
        Ints out = Ints.allocate(8);
        Verification verification = device.verify(WorkItem.forEach(8, 4, item -> {
            data.set(item.x(), 1);
            item.barrier();
            out.set(item.x(), data.get(3));
        }));
        assertThat(verification.isWithinBound()).isFalse();
        assertThat(verification.toString()).contains("work-group 1 reads element 3, which work-group 0 writes");
    }

    @OnEveryDevice
    void itemsAskForDifferentArrays(Device device) {
        Task task = WorkItem.forEach(4, 4, item -> item.localInts(1 + item.localX())[0] = 0);
        assertThatThrownBy(() -> device.verify(task)).isInstanceOf(KernelRefusedException.class);
    }

    @OnEveryDevice
    void anItemAddsAtomicallyToAnArrayOfItsOwn(Device device) {
        Task task = WorkItem.forEach(4, 4, item -> item.atomicAdd(new int[1], 0, 1));
        assertThatThrownBy(() -> device.verify(task))
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContaining("local array");
    }
}
