package dev.texel.ops.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.device.spi.HostLimits;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The clock is the test's own, so that nothing here is timed. */
class LoadBalancerTest {
    private final AtomicLong clock = new AtomicLong();
    private final LoadBalancer balancer = new LoadBalancer(2, clock::get);
    private final List<DeviceHandle> devices = IntStream.range(0, 2)
            .mapToObj(number -> new DeviceHandle(number, () -> HostLimits.MODEL, _ -> {}))
            .toList();

    private LoadBalancer.Ticket assign(long later) {
        return balancer.assign("blur", devices, later);
    }

    /** Lets a device do ten chunks, each in this time. */
    private void measure(int device, long nanos) {
        for (int i = 0; i < 10; i++) {
            balancer.assign("blur", List.of(devices.get(device)), 0).run(1, () -> clock.addAndGet(nanos));
        }
    }

    private List<Integer> deal(int chunks) {
        return Stream.generate(() -> assign(100).device().number())
                .limit(chunks)
                .toList();
    }

    @Test
    void eachDeviceIsTriedWithOneChunkBeforeAnyGetsASecond() {
        LoadBalancer.Ticket first = assign(100);
        assertThat(List.of(first.device(), assign(100).device())).isEqualTo(devices);
        CompletableFuture<LoadBalancer.Ticket> third = CompletableFuture.supplyAsync(() -> assign(100));
        first.run(1, () -> assertThat(third).isNotDone());
        assertThat(third.join().device()).isEqualTo(first.device());
    }

    @Test
    void queuesFollowTheSpeeds() {
        measure(0, 300);
        measure(1, 100);
        assertThat(deal(10)).filteredOn(device -> device == 0).hasSize(2);
    }

    @Test
    void aFarSlowerDeviceGetsNothingWhileTheFastOneHasNoLine() {
        measure(1, 100);
        measure(0, 5000);
        assertThat(deal(8)).containsOnly(1);
    }

    @Test
    void aFarSlowerDeviceHelpsWithALineUnlessItWouldFinishLast() throws InterruptedException {
        measure(0, 5000);
        measure(1, 100);
        LoadBalancer.Ticket running = assign(100);
        LoadBalancer.Ticket next = assign(100);
        Thread waiting = new Thread(() -> next.run(1, () -> {}));
        running.run(1, () -> {
            waiting.start();
            while (waiting.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
            assertThat(assign(10).device().number()).isEqualTo(1);
            assertThat(assign(100).device().number()).isEqualTo(0);
            assertThat(assign(100).device().number()).isEqualTo(1);
        });
        waiting.join();
    }
}
