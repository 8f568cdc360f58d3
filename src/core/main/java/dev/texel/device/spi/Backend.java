package dev.texel.device.spi;

import dev.texel.device.Availability;
import dev.texel.kernel.launch.Launch;
import java.time.Duration;

/** An open device. One thread at a time prepares and runs its steps. */
public interface Backend extends AutoCloseable, Supervisor.Watched {
    Availability.Present info();

    /** Tells whether every texture fetch is known to give the model's bits. */
    default boolean isReproducible() {
        return true;
    }

    Counters counters();

    Cancellation cancellation();

    /** Ends the launches that the {@link #cancellation} no longer allows. The {@link Supervisor} calls it, so it must not block. */
    @Override
    default void supervise() {}

    /** Tells whether another thread has queued a launch that may never end. */
    default boolean isHeldByAnother() {
        return false;
    }

    /** Waits for such launches, and leaves them running if it gives up. Any thread may call this at any time. */
    default void awaitOthers(Patience patience) {}

    /** Makes a launch ready to run any number of times, or refuses it. */
    Step prepare(String task, Launch launch);

    /** Waits for work in flight, and throws the first failure of this thread's that nobody has seen. */
    default void finish() {}

    /** Runs some steps, waits for them, and returns the time that the device took. */
    default Duration time(Runnable steps) {
        finish();
        long start = System.nanoTime();
        steps.run();
        finish();
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /** Frees a device that became unreachable without being closed. It may come at any time, so it moves no data. */
    default void abandon() {}

    @Override
    default void close() {}
}
