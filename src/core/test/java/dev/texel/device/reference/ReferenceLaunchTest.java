package dev.texel.device.reference;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Component;
import dev.texel.data.Ints;
import dev.texel.device.spi.Cancellation;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import dev.texel.kernel.launch.Launch;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReferenceLaunchTest {
    private final Ints out = Ints.allocate(64);
    private final List<Thread> spinners = new CopyOnWriteArrayList<>();
    private final Semaphore started = new Semaphore(0);
    private final Semaphore ended = new Semaphore(0);
    private volatile boolean released;

    @AfterEach
    void release() {
        released = true;
    }

    /** Touches no data for as long as the test likes, and then tries to. */
    private void spinThenWrite() {
        spinners.add(Thread.currentThread());
        started.release();
        try {
            while (!released) {
                Thread.onSpinWait();
            }
            out.set(0, 1);
        } finally {
            ended.release();
        }
    }

    private static ReferenceLaunch prepare(Task task) {
        return ReferenceLaunch.inPlace(task.name(), Launch.of(task).getFirst(), new Cancellation());
    }

    private void runAndStop(Task task, int count) {
        ReferenceLaunch launch = prepare(task);
        Thread caller = Thread.currentThread();
        Thread.ofPlatform().start(() -> {
            started.acquireUninterruptibly();
            caller.interrupt();
        });
        assertThatThrownBy(() -> launch.run(count, i -> i)).hasCauseInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    private void assertTheSpinnersWriteNothing() throws InterruptedException {
        released = true;
        ended.acquire(spinners.size());
        assertThat(out.toArray()).containsOnly(0);
    }

    @Test
    void aKernelThatNeverEndsLeavesOneDaemonThatCannotWrite() throws InterruptedException {
        runAndStop(Task.forEach(64, _ -> spinThenWrite()), 64);
        assertThat(spinners).singleElement().matches(Thread::isDaemon);

        Ints later = Ints.allocate(3);
        prepare(Task.fill(later, i -> i + 1)).run(3, i -> i);
        assertThat(later.toArray()).containsExactly(1, 2, 3);
        assertTheSpinnersWriteNothing();
    }

    @Test
    void aLoopThatTouchesDataReallyEnds() throws InterruptedException {
        runAndStop(
                Task.forEach(1, _ -> {
                    started.release();
                    try {
                        while (!released) {
                            out.atomicAdd(0, 1);
                        }
                    } finally {
                        ended.release();
                    }
                }),
                1);
        int atTheStop = out.get(0);
        assertThat(ended.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
        assertThat(out.get(0)).isEqualTo(atTheStop);
    }

    @Test
    void aWorkItemThatNeverEndsTakesNoCarrierFromOtherVirtualThreads() throws InterruptedException {
        runAndStop(
                WorkItem.forEach(4, 4, item -> {
                    item.barrier();
                    if (item.x() == 2) {
                        spinThenWrite();
                    }
                }),
                4);
        assertThat(spinners).singleElement().matches(Thread::isVirtual);

        // These can all be running at once only if each has a carrier.
        int cores = Runtime.getRuntime().availableProcessors();
        for (int i = 0; i < cores; i++) {
            Thread.startVirtualThread(() -> {
                started.release();
                while (!released) {
                    Thread.onSpinWait();
                }
            });
        }
        assertThat(started.tryAcquire(cores, 30, TimeUnit.SECONDS)).isTrue();
        assertTheSpinnersWriteNothing();
    }

    @Test
    void aFaultDoesNotWaitForALaterIndexThatNeverEnds() throws InterruptedException {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "two indices must run at once");
        ReferenceLaunch launch = prepare(Task.forEach(3, i -> {
            if (i == 1) {
                started.acquireUninterruptibly();
                throw new IllegalStateException("index 1");
            } else if (i == 2) {
                spinThenWrite();
            }
        }));
        assertThatThrownBy(() -> launch.run(3, i -> i)).hasMessageEndingWith("index 1");
        assertTheSpinnersWriteNothing();
    }

    @Test
    void aRaceThatReachesOnlyDeclaredBytesIsReported() {
        int[] numbers = new int[2];
        ReferenceLaunch launch = prepare(WorkItem.forEach(2, 2, item -> {
            int[] pair = item.localInts(2);
            pair[item.localX()] = 1;
            numbers[item.x()] = pair[1 - item.localX()];
        }));
        launch.alsoWrites(Component.INT32, MemorySegment.ofArray(numbers), i -> "number " + i);
        assertThatThrownBy(() -> launch.run(2, i -> i))
                .hasMessageContaining("it has a race: number 0 depends on the order");
    }

    @Test
    void aKernelWithNoBarrierNeedsNoCoroutineAndRunsOnce() {
        List<Boolean> virtual = new CopyOnWriteArrayList<>();
        prepare(WorkItem.forEach(8, 4, _ -> virtual.add(Thread.currentThread().isVirtual())))
                .run(8, i -> i);
        assertThat(virtual).hasSize(8).containsOnly(false);
    }

    @Test
    void declaredBytesAreWrittenOnceThoughTheGroupsRunTwice() {
        int[] numbers = {1, 2, 3, 4};
        MemorySegment bytes = MemorySegment.ofArray(numbers);
        ReferenceLaunch launch = prepare(WorkItem.forEach(4, 2, item -> {
            int[] pair = item.localInts(2);
            pair[item.localX()] = bytes.getAtIndex(JAVA_INT, item.x());
            item.barrier();
            bytes.setAtIndex(JAVA_INT, item.x(), 10 * pair[1 - item.localX()]);
        }));
        launch.alsoWrites(Component.INT32, bytes, i -> "number " + i);
        launch.run(4, i -> i);
        assertThat(numbers).containsExactly(20, 10, 40, 30);
    }
}
