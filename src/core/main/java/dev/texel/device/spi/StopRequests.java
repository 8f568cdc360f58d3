package dev.texel.device.spi;

import dev.texel.device.DeviceException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which of the launches in flight have been asked to stop, by their numbers in the {@link FailureLog}. The thread that
 * waits for them holds the accelerator's lock, so this has a monitor of its own. That keeps a request from arriving
 * after its record has been lent to another launch.
 */
final class StopRequests {
    private final AtomicReferenceArray<@Nullable Thread> launchers = new AtomicReferenceArray<>(FailureLog.RECORDS);
    private final Cancellation.@Nullable Reason[] reasons = new Cancellation.Reason[FailureLog.RECORDS];
    private final AtomicBoolean requesting = new AtomicBoolean();

    /** Notes that this thread has queued a launch with a record. */
    void noteLaunch(int record) {
        launchers.setRelease(record, Thread.currentThread());
    }

    /** Notes that a record's launches have ended, and returns why they were asked to, if they were. */
    synchronized Cancellation.@Nullable Reason end(int record) {
        Cancellation.Reason reason = reasons[record];
        launchers.set(record, null);
        reasons[record] = null;
        return reason;
    }

    void endAll() {
        IntStream.range(0, FailureLog.RECORDS).forEach(this::end);
    }

    /** Has each launch stopped whose thread has a reason. It returns at once, since a driver may hold the request up. */
    void request(Function<Thread, Cancellation.@Nullable Reason> reasonOf, IntConsumer stop) {
        if (IntStream.range(0, FailureLog.RECORDS).anyMatch(record -> reason(record, reasonOf) != null)
                && !requesting.getAndSet(true)) {
            Supervisor.aside(() -> deliver(reasonOf, stop));
        }
    }

    private synchronized void deliver(Function<Thread, Cancellation.@Nullable Reason> reasonOf, IntConsumer stop) {
        try {
            for (int record = 0; record < FailureLog.RECORDS; record++) {
                Cancellation.Reason reason = reason(record, reasonOf);
                if (reason != null) {
                    reasons[record] = reason;
                    stop.accept(record);
                }
            }
        } catch (DeviceException _) {
            // The thread that waits gets the same error from the driver.
        } finally {
            requesting.set(false);
        }
    }

    private Cancellation.@Nullable Reason reason(int record, Function<Thread, Cancellation.@Nullable Reason> reasonOf) {
        Thread launcher = launchers.get(record);
        return launcher == null ? null : reasonOf.apply(launcher);
    }
}
