package dev.texel.contract;

import static dev.texel.contract.Checks.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.Parameter;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Timeout;

/**
 * A kernel that never ends is stopped by a time limit or an interruption, and the device stays usable. These run last,
 * since a loop that touches no data keeps its thread on the reference device, which would slow every later test.
 */
@Order(Integer.MAX_VALUE)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest {
    private static final Duration BRIEFLY = Duration.ofMillis(20);

    /** Follows links until it finds a negative one. In a ramp each leads to itself. */
    private static Task chasing(Ints links, Ints out) {
        return Task.fill(out, i -> {
                    int steps = 0;
                    for (int at = i & 3; at >= 0; at = links.get(at)) {
                        steps++;
                    }
                    return steps;
                })
                .named("chase");
    }

    private static void assertUsable(Device device) {
        Ints out = Ints.allocate(4);
        device.run(Graph.of(chasing(Ints.of(-1, 0, 1, 2), out)), Duration.ofDays(1));
        assertThat(out.toArray()).containsExactly(1, 2, 3, 4);
    }

    private static void assertTimesOut(Device device, Task task) {
        assertThatThrownBy(() -> device.run(Graph.of(task), BRIEFLY))
                .isInstanceOf(KernelException.class)
                .hasMessage("task \"%s\" was stopped: the run passed its time limit of 20 ms", task.name())
                .hasCauseInstanceOf(TimeoutException.class);
    }

    /** Starts a thread, which gives what it throws to a future. */
    private static Thread start(Runnable work, CompletableFuture<Throwable> thrown) {
        return Thread.ofPlatform()
                .daemon()
                .uncaughtExceptionHandler((_, e) -> thrown.complete(e))
                .start(work);
    }

    @OnEveryDevice
    void aTimeLimitStopsMoreIndicesThanRunAtOnce(Device device) {
        boolean gpu = device.name().startsWith("cuda");
        assertTimesOut(device, chasing(ramp(4), Ints.allocate(gpu ? 1 << 22 : 1 << 12)));
        assertUsable(device);
    }

    @OnEveryDevice
    void aLoopWithNothingInItIsStopped(Device device) {
        assertTimesOut(device, Task.forEach(2, _ -> {
            while (true) {}
        }));
        assertUsable(device);
    }

    @OnEveryDevice
    void aCounterThatOverflowsIsStoppedThoughItsLoopWasShortBefore(Device device) {
        Parameter.OfInt first = Parameter.of(0);
        Ints out = Ints.allocate(2);
        Task task = Task.fill(out, i -> {
            int hash = i;
            for (int k = first.get(); k <= first.get() + 2; k++) {
                hash = hash * 31 + k;
            }
            return hash;
        });
        device.run(task);
        assertThat(out.toArray()).containsExactly(33, 31 * 31 * 31 + 33);

        first.set(Integer.MAX_VALUE - 2);
        assertTimesOut(device, task);
    }

    @OnEveryDevice
    void loopsWhoseBoundsAreDataAreStopped(Device device) {
        Ints ends = Ints.of(3, 3);
        Ints out = Ints.allocate(2);
        Task task = Task.fill(out, i -> {
            int end = ends.get(i);
            int hash = 0;
            for (int row = 0; row < end; row++) {
                for (int k = 0; k < end; k += 2) {
                    hash = hash * 3 + k;
                }
            }
            return hash;
        });
        device.run(task);
        assertThat(out.toArray()).containsOnly(182);

        ends.set(1, Integer.MAX_VALUE);
        assertTimesOut(device, task);
    }

    @OnEveryDevice
    void workGroupsAreStoppedThoughSomeItemsWaitAtABarrier(Device device) {
        Ints links = ramp(4);
        Ints out = Ints.allocate(128);
        assertTimesOut(device, WorkItem.forEach(128, 64, item -> {
            int at = item.localX() == 40 ? 0 : -1;
            while (at >= 0) {
                at = links.get(at);
            }
            item.barrier();
            out.set(item.x(), at);
        }));
        assertTimesOut(device, WorkItem.forEach(128, 64, item -> {
            while (links.get(0) == 0) {
                item.barrier();
            }
        }));
        assertUsable(device);
    }

    @OnEveryDevice
    void interruptionEndsTheWaitForAResult(Device device) throws InterruptedException {
        assertUsable(device);
        Ints out = Ints.allocate(100);
        var thrown = new CompletableFuture<Throwable>();
        var statusKept = new CompletableFuture<Boolean>();
        Thread runner = start(
                () -> {
                    try {
                        device.run(chasing(ramp(4), out));
                        int _ = out.get(0);
                    } finally {
                        statusKept.complete(Thread.currentThread().isInterrupted());
                    }
                },
                thrown);
        assertThat(runner.join(BRIEFLY)).isFalse();
        runner.interrupt();

        assertThat(thrown.join()).isInstanceOf(KernelException.class).hasCauseInstanceOf(InterruptedException.class);
        assertThat(statusKept.join()).isTrue();
        assertUsable(device);
    }

    @OnEveryDevice
    void aThreadGivesUpBehindAnotherThreadsKernelAndLeavesItRunning(Device device) throws InterruptedException {
        Ints out = Ints.allocate(4);
        Graph quick = Graph.of(Task.fill(out, i -> i));
        device.run(quick);
        Graph endless = Graph.of(chasing(ramp(4), Ints.allocate(4)));
        var _ = device.source(endless);
        var stopped = new CompletableFuture<Throwable>();
        Thread owner = start(
                () -> {
                    device.run(endless);
                    while (!Thread.currentThread().isInterrupted()) {
                        LockSupport.park();
                    }
                    device.finish();
                },
                stopped);
        try {
            // The short graph runs until the endless one has begun.
            assertThatThrownBy(() -> {
                        while (true) {
                            device.run(quick, Duration.ofMillis(100));
                            Thread.sleep(1);
                        }
                    })
                    .hasMessageContaining("time limit of 100 ms before its turn")
                    .hasCauseInstanceOf(TimeoutException.class);
            for (Runnable wait :
                    List.<Runnable>of(() -> device.run(quick), device::finish, () -> device.verify(quick))) {
                var thrown = new CompletableFuture<Throwable>();
                Thread waiter = start(wait, thrown);
                assertThat(waiter.join(BRIEFLY)).isFalse();
                waiter.interrupt();
                assertThat(thrown.join()).hasCauseInstanceOf(InterruptedException.class);
            }
            if (Checks.moved(device, 1) > 0) {
                Thread.currentThread().interrupt();
                assertThatThrownBy(out::toArray).hasCauseInstanceOf(InterruptedException.class);
                assertThat(Thread.interrupted()).isTrue();
            }
            assertThat(stopped).isNotDone();
        } finally {
            owner.interrupt();
        }

        assertThat(stopped.join()).hasMessageStartingWith("task \"chase\" was stopped");
        assertThat(out.toArray()).containsExactly(0, 1, 2, 3);
        assertUsable(device);
    }

    @OnEveryDevice
    void aThreadGetsItsTurnAmongAnothersStoppableKernels(Device device) {
        Graph graph = Graph.of(chasing(Ints.of(-1, 0, 1, 2), Ints.allocate(4)));
        var started = new CompletableFuture<Void>();
        var served = new CompletableFuture<Void>();
        var busy = CompletableFuture.runAsync(() -> {
            while (!served.isDone()) {
                device.run(graph);
                started.complete(null);
            }
            device.finish();
        });
        started.join();
        try {
            assertUsable(device);
        } finally {
            served.complete(null);
        }
        busy.join();
    }

    @OnEveryDevice
    void interruptionEndsAVerification(Device device) throws InterruptedException {
        var thrown = new CompletableFuture<Throwable>();
        Thread runner = start(() -> device.verify(chasing(ramp(4), Ints.allocate(100))), thrown);
        assertThat(runner.join(BRIEFLY)).isFalse();
        runner.interrupt();

        assertThat(thrown.join()).isInstanceOf(KernelException.class).hasCauseInstanceOf(InterruptedException.class);
        assertUsable(device);
    }

    @OnEveryDevice
    void anInterruptedThreadStartsNothingButMayStillReadAndClose(Device shared) {
        Ints out = Ints.allocate(2);
        try (Device device = TestDevices.open(shared.name())) {
            device.run(Task.fill(out, i -> i + 1));
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> device.run(Task.fill(out, _ -> 9))).hasCauseInstanceOf(InterruptedException.class);
            device.finish();
        }
        assertThat(out.toArray()).containsExactly(1, 2);
        assertThat(Thread.interrupted()).isTrue();
    }

    @OnEveryDevice
    void interruptingCloseStopsAnotherThreadsKernel(Device shared) throws InterruptedException {
        Device device = TestDevices.open(shared.name());
        assertUsable(device);
        Task endless = chasing(ramp(4), Ints.allocate(4));
        var thrown = new CompletableFuture<Throwable>();
        Thread runner = start(() -> device.run(endless), thrown);
        // A GPU's run returns once it is queued; on the host it stays in the kernel.
        runner.join(Duration.ofMillis(200));
        Thread closer = start(device::close, thrown);
        assertThat(closer.join(BRIEFLY)).isFalse();

        closer.interrupt();
        closer.join();
        assertThat(thrown.join()).hasMessageStartingWith("task \"chase\" was stopped");
        assertThatThrownBy(() -> device.run(endless)).hasMessageEndingWith("is closed");
    }
}
