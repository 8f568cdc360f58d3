package dev.texel.bench;

import com.sun.management.ThreadMXBean;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Parameter;
import dev.texel.kernel.Task;
import java.lang.management.ManagementFactory;

/** What the host pays for a GPU's work, by the wall clock. */
record HostTrials(Device device) {
    /** A batch of this many launches never fills the GPU's queue, so only the host's time is measured. */
    private static final int LAUNCHES = 500;

    private static final int TRANSFER = (256 << 20) / Double.BYTES;

    Trial launch() {
        Parameter.OfFloat gain = Parameter.of(0f);
        Graph graph = Graph.of(Task.fill(Floats.allocate(256), i -> gain.get() * i));
        Runnable batch = () -> {
            for (int i = 0; i < LAUNCHES; i++) {
                gain.set(i);
                device.run(graph);
            }
        };
        return new Trial(
                        () -> {
                            device.finish();
                            return Trial.wallClock(batch);
                        },
                        () -> {
                            requireNoAllocation(batch);
                            device.verify(graph).requireIdentical();
                        })
                .repeating(LAUNCHES);
    }

    Trial upload() {
        Doubles data = Noise.doubles(device, TRANSFER);
        data.read(_ -> {});
        Graph needsIt = Graph.of(Task.fill(Doubles.allocate(4096), i -> data.get(i * (TRANSFER / 4096L))));
        return new Trial(
                () -> Trial.wallClock(() -> {
                    data.markChanged();
                    device.run(needsIt);
                    device.finish();
                }),
                () -> device.verify(needsIt).requireIdentical());
    }

    Trial download() {
        Doubles data = Doubles.allocate(TRANSFER);
        Graph makesIt = Graph.of(Task.fill(data, Noise::unit));
        return new Trial(
                () -> {
                    device.run(makesIt);
                    device.finish();
                    return Trial.wallClock(() -> data.read(_ -> {}));
                },
                () -> device.verify(makesIt, Trial.CHECKED).requireIdentical());
    }

    private static void requireNoAllocation(Runnable batch) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long before = threads.getCurrentThreadAllocatedBytes();
        batch.run();
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        if (allocated > 0) {
            throw new AssertionError("%d launches allocated %d bytes".formatted(LAUNCHES, allocated));
        }
    }
}
