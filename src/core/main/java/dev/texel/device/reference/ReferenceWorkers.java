package dev.texel.device.reference;

import dev.texel.compiler.ir.Site;
import dev.texel.data.memory.Memory;
import dev.texel.device.spi.Cancellation;
import dev.texel.device.spi.Supervisor;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import jdk.management.VirtualThreadSchedulerMXBean;
import org.jspecify.annotations.Nullable;

/**
 * Shares one launch's work among threads. If the kernel throws, the positions before that one still run, so the fault
 * that is reported is always the first in order.
 *
 * <p>Java cannot end a thread from outside. So once the launch has failed or been cancelled, every access to data
 * throws, and a thread that makes none is left behind. It is a daemon, and the pool starts another in its place.
 */
final class ReferenceWorkers implements Supervisor.Watched {
    private static final int THREADS = Runtime.getRuntime().availableProcessors();
    private static final Executor POOL = Executors.newCachedThreadPool(ReferenceThread::new);

    /** How long the threads of a failed launch have to end, before they are left behind. */
    private static final long GRACE_MILLIS = 50;

    private final String task;
    private final Cancellation cancellation;
    private final Thread caller = Thread.currentThread();
    private final CompletableFuture<RuntimeException> failure = new CompletableFuture<>();
    private final Set<ReferenceThread> working = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Fault firstFault;

    /** The work at one position. */
    interface Job {
        void run(ReferenceThread worker, long position) throws Throwable;
    }

    private record Fault(long position, Throwable thrown) {}

    ReferenceWorkers(String task, Cancellation cancellation) {
        this.task = task;
        this.cancellation = cancellation;
    }

    /** Runs a job for the positions 0 to {@code count - 1}, and throws the first failure. */
    void run(long count, Job job) {
        supervise();
        check();
        Supervisor.watch(this);
        try {
            await(CompletableFuture.completedFuture(job).thenComposeAsync(_ -> lead(count, job), POOL));
        } finally {
            Supervisor.forget(this);
        }
    }

    /** Does one thread's share of the work, and returns the other threads' shares. */
    private CompletableFuture<Void> lead(long count, Job job) {
        // The first position goes alone, so that a kernel that never ends anywhere leaves just one thread behind.
        work(new AtomicLong(), 1, Math.min(count, 1), job);
        AtomicLong next = new AtomicLong(1);
        long batch = Math.clamp(count / (8L * THREADS), 1, 4096);
        Runnable share = () -> work(next, batch, count, job);
        CompletableFuture<Void> others =
                CompletableFuture.allOf(Stream.generate(() -> CompletableFuture.runAsync(share, POOL))
                        .limit(Math.clamp(count - 2, 0, THREADS - 1))
                        .toArray(CompletableFuture<?>[]::new));
        share.run();
        return others;
    }

    private void await(CompletableFuture<Void> all) {
        // This is not the caller's work, since a virtual thread gets no turn while work-items spin on every carrier.
        CompletableFuture<Void> left = failure.thenRunAsync(() -> leaveBehind(all), POOL);
        CountDownLatch over = new CountDownLatch(1);
        var _ = CompletableFuture.anyOf(all, left).whenComplete((_, _) -> over.countDown());
        cancellation.await(over::await);
        check();
        all.join(); // This throws if a thread could not be started.
    }

    private void work(AtomicLong next, long batch, long to, Job job) {
        ReferenceThread worker = (ReferenceThread) Thread.currentThread();
        worker.batchStart = 0;
        working.add(worker);
        long position = 0;
        try {
            for (long from = next.getAndAdd(batch); from < to; from = next.getAndAdd(batch)) {
                worker.batchStart = from;
                if (hasFailed() || isPastAFault(from)) {
                    return;
                }
                for (position = from; position < Math.min(from + batch, to); position++) {
                    job.run(worker, position);
                }
            }
        } catch (Throwable thrown) {
            noteFault(position, thrown);
        } finally {
            working.remove(worker);
            worker.end();
            reportFaultIfFirst();
        }
    }

    private boolean isPastAFault(long position) {
        Fault fault = firstFault;
        return fault != null && position > fault.position;
    }

    private synchronized void noteFault(long position, Throwable thrown) {
        if (!isPastAFault(position)) {
            firstFault = new Fault(position, thrown);
        }
    }

    /** Fails the launch once no earlier fault can turn up. It does not wait for later positions, which may never end. */
    private void reportFaultIfFirst() {
        Fault fault = firstFault;
        if (fault != null && working.stream().allMatch(other -> other.batchStart > fault.position)) {
            // A thread that has just left may have noted an earlier one.
            fail(Objects.requireNonNull(firstFault).thrown);
        }
    }

    @Override
    public void supervise() {
        reportFaultIfFirst();
        Cancellation.Reason reason = cancellation.reasonFor(caller);
        if (reason != null && !hasFailed()) {
            abort(reason.failure(task));
        }
    }

    /** Ends the launch with what its kernel threw. */
    void fail(Throwable thrown) {
        if (!hasFailed()) {
            abort(Site.failure(task, thrown));
        }
    }

    /** Ends the launch with an error that is not the kernel's own doing, and so is not wrapped. Any thread may. */
    RuntimeException abort(RuntimeException error) {
        failure.complete(error);
        return error;
    }

    private boolean hasFailed() {
        return failure.isDone();
    }

    /** Throws the launch's failure, if it has one. */
    void check() {
        if (hasFailed()) {
            throw failure.join();
        }
    }

    /** Returns once no thread of the failed launch can touch data again. */
    private void leaveBehind(CompletableFuture<Void> all) {
        all.copy().completeOnTimeout(null, GRACE_MILLIS, TimeUnit.MILLISECONDS).join();
        if (all.isDone()) {
            return;
        }
        for (ReferenceThread worker : working) {
            if (worker.inKernel().isVirtual() && addCarriers(1)) {
                var _ = all.thenRun(() -> addCarriers(-1));
            }
        }
        for (ReferenceThread worker : working) {
            // An access that began before the failure is the only one that does not see it.
            while (isAccessing(worker.inKernel()) && working.contains(worker)) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            }
        }
    }

    private static boolean isAccessing(Thread thread) {
        return Stream.of(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(Memory.class.getName()));
    }

    /** A virtual thread that spins keeps its carrier, which the JVM's other virtual threads would then lack. */
    private static synchronized boolean addCarriers(int count) {
        var scheduler = ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
        try {
            scheduler.setParallelism(scheduler.getParallelism() + count);
            return true;
        } catch (IllegalArgumentException _) {
            return false; // The JVM already has the most carriers that it allows.
        }
    }
}
