package dev.texel.device.reference;

import dev.texel.data.memory.AccessObserver;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Some calls that take turns, in a fixed ring. Either all of them pause in a round, or none does. Each runs on the
 * thread of the one before, unless that has paused: only then does it need a virtual thread.
 */
final class Coroutines {
    private static final int OVER = -1;

    private final ReferenceThread worker;
    private final IntConsumer call;
    private final @Nullable Thread[] threads;
    private volatile int turn;
    private volatile @Nullable Throwable failure;

    Coroutines(ReferenceThread worker, int count, IntConsumer call) {
        this.worker = worker;
        this.call = call;
        this.threads = new Thread[count];
    }

    /** Runs every call to its end, or until one throws. Only the worker may call this. */
    void run() throws Throwable {
        threads[0] = worker;
        runFromThisTurn();
        await(OVER);
        Throwable thrown = failure;
        if (thrown != null) {
            joinAll();
        }
        worker.handTo(worker);
        if (thrown != null) {
            throw thrown;
        }
    }

    /** Unwinds a call if another has thrown. */
    void check() {
        if (failure != null) {
            throw new CancellationException();
        }
    }

    /** Returns the number of the call that is running. */
    int turn() {
        return turn;
    }

    /** Lets each of the other calls have a turn. */
    void pause() {
        int mine = turn;
        handTo((mine + 1) % threads.length);
        await(mine);
        check();
    }

    private void runFromThisTurn() {
        try {
            int next = turn;
            do {
                turn = next;
                call.accept(next++);
            } while (next < threads.length && threads[next] == null);
            if (next < threads.length) {
                handTo(next);
            } else {
                turn = OVER;
                LockSupport.unpark(worker);
            }
        } catch (Throwable thrown) {
            // The others are paused until the first failure, so this does not race.
            if (failure == null) {
                failure = thrown;
                releaseAll();
            }
        }
    }

    private void handTo(int next) {
        Thread thread = threads[next];
        boolean started = thread != null;
        if (thread == null) {
            thread = Thread.ofVirtual()
                    .name("texel-work-item")
                    .unstarted(() -> ScopedValue.where(AccessObserver.OF_VIRTUAL_THREAD, worker)
                            .run(this::runFromThisTurn));
            threads[next] = thread;
        }
        worker.handTo(thread);
        turn = next;
        if (started) {
            LockSupport.unpark(thread);
        } else {
            thread.start();
        }
    }

    private void await(int mine) {
        while (turn != mine && turn != OVER) {
            LockSupport.park(this);
        }
    }

    /** Keeps the worker from its next launch while a call may still run a finally block in its name. */
    private void joinAll() {
        for (Thread thread : threads) {
            while (thread != null && thread.isVirtual() && thread.isAlive()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            }
        }
    }

    /** Wakes the paused calls, which then find that one has failed. */
    private void releaseAll() {
        turn = OVER;
        for (Thread thread : threads) {
            LockSupport.unpark(thread);
        }
    }
}
