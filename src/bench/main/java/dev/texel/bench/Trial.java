package dev.texel.bench;

import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import java.time.Duration;
import java.util.function.DoubleSupplier;

/**
 * One implementation of one work, with its data in place.
 *
 * @param milliseconds does the work once, and returns the time that counts
 * @param check throws unless the output is right
 */
record Trial(DoubleSupplier milliseconds, Runnable check) {
    /** How many indices of each task are compared with the reference. */
    static final int CHECKED = 20_000;

    /** Times tasks by the device's own clock: events, on a GPU. */
    static Trial of(Device device, Task... tasks) {
        Graph graph = Graph.of(tasks);
        return new Trial(
                () -> milliseconds(device.time(graph)),
                () -> device.verify(graph, CHECKED).requireIdentical());
    }

    /** Times a peer by the wall clock. Its output is not checked. */
    static Trial ofPeer(Runnable work) {
        return new Trial(() -> wallClock(work), () -> {});
    }

    static double wallClock(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return milliseconds(Duration.ofNanos(System.nanoTime() - start));
    }

    static double milliseconds(Duration time) {
        return time.toNanos() / 1e6;
    }
}
