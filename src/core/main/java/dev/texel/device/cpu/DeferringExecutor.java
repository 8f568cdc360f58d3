package dev.texel.device.cpu;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;

/** Holds jobs back until a kernel has run for some time, and passes them on from then on. */
final class DeferringExecutor implements Executor {
    private final Executor next;
    private final List<Runnable> held = new ArrayList<>();
    private long nanosLeft;

    DeferringExecutor(Executor next, long nanos) {
        this.next = next;
        this.nanosLeft = nanos;
    }

    @Override
    public synchronized void execute(Runnable job) {
        held.add(job);
        noteWork(0);
    }

    synchronized void noteWork(long nanos) {
        nanosLeft -= nanos;
        while (nanosLeft <= 0 && !held.isEmpty()) {
            next.execute(held.removeFirst());
        }
    }
}
