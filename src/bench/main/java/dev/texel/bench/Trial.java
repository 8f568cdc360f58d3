package dev.texel.bench;

import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import java.time.Duration;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * One implementation of one work, with its data in place.
 *
 * @param milliseconds does the work, and returns the time that counts for doing it once
 * @param repeats how many times each such call does the work
 * @param check throws unless the output is right
 * @param sample gives values of the output, which a peer that computes the same thing must match
 * @param cost is known for the works that are compared with their {@link Floor}
 */
record Trial(
        DoubleSupplier milliseconds,
        int repeats,
        Runnable check,
        Supplier<OutputSample> sample,
        Optional<Floor.Cost> cost) {
    /** How many indices of each task are compared with the reference. */
    static final int CHECKED = 20_000;

    Trial(DoubleSupplier milliseconds, Runnable check) {
        this(milliseconds, 1, check, () -> OutputSample.NONE, Optional.empty());
    }

    /** Times tasks by the device's own clock: events, on a GPU. */
    static Trial of(Device device, Task... tasks) {
        return of(device, CHECKED, tasks);
    }

    /** The same for tasks whose indices take the reference so long that it checks fewer of them. */
    static Trial of(Device device, int checked, Task... tasks) {
        Graph graph = Graph.of(tasks);
        return new Trial(
                () -> milliseconds(device.time(graph)),
                () -> device.verify(graph, checked).requireIdentical());
    }

    /** Times a peer by the wall clock. Its output is not checked. */
    static Trial ofPeer(Runnable work) {
        return new Trial(() -> wallClock(work), () -> {});
    }

    /** Returns this trial, where each call does the work so many times. */
    Trial repeating(int times) {
        return new Trial(() -> milliseconds.getAsDouble() / times, times, check, sample, cost);
    }

    Trial withSample(Supplier<OutputSample> other) {
        return new Trial(milliseconds, repeats, check, other, cost);
    }

    Trial withCost(Floor.Cost known) {
        return new Trial(milliseconds, repeats, check, sample, Optional.of(known));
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
