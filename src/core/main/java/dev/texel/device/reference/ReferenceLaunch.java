package dev.texel.device.reference;

import dev.texel.compiler.ir.Site;
import dev.texel.data.memory.Memory;
import dev.texel.device.spi.Step;
import dev.texel.kernel.launch.Launch;
import dev.texel.kernel.launch.Space;
import java.io.Serial;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass of a body over indices on all cores: either on the data itself, or on shadows of what it writes. */
final class ReferenceLaunch {
    private static final int THREADS = Runtime.getRuntime().availableProcessors();
    private static final Executor POOL = Executors.newFixedThreadPool(THREADS, ReferenceThread::new);

    private final String task;
    private final Launch launch;
    private final @Nullable Map<Memory, ShadowMemory> shadows;
    private final Map<Memory, Use> uses = new ConcurrentHashMap<>();
    private final AtomicLong next = new AtomicLong();
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

    /** The kernel wrote memory that has no shadow, so the sweep must start again with one. */
    static final class Unshadowed extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1;

        final transient Memory memory;

        Unshadowed(Memory memory) {
            super(null, null, false, false);
            this.memory = memory;
        }
    }

    private ReferenceLaunch(String task, Launch launch, @Nullable Map<Memory, ShadowMemory> shadows) {
        this.task = task;
        this.launch = launch;
        this.shadows = shadows;
    }

    static ReferenceLaunch inPlace(String task, Launch launch) {
        return new ReferenceLaunch(task, launch, null);
    }

    static ReferenceLaunch onShadows(String task, Launch launch, Map<Memory, ShadowMemory> shadows) {
        return new ReferenceLaunch(task, launch, shadows);
    }

    /** Runs the body at {@code count} indices, each given as its place in row-major order. */
    void run(long count, LongUnaryOperator indexAt) {
        long chunk = Math.clamp(count / (8L * THREADS), 1, 4096);
        List<CompletableFuture<Void>> workers = Stream.generate(
                        () -> CompletableFuture.runAsync(() -> work(count, chunk, indexAt), POOL))
                .limit(Math.min(THREADS, count))
                .toList();
        workers.forEach(CompletableFuture::join);
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    private void work(long count, long chunk, LongUnaryOperator indexAt) {
        ReferenceThread worker = (ReferenceThread) Thread.currentThread();
        Space space = launch.space();
        long width = space.extent(0);
        long height = space.extent(1);
        worker.begin(this);
        try {
            for (long from = next.getAndAdd(chunk);
                    from < count && failure.get() == null;
                    from = next.getAndAdd(chunk)) {
                for (long position = from; position < Math.min(from + chunk, count); position++) {
                    long index = indexAt.applyAsLong(position);
                    long row = index / width;
                    worker.index = index;
                    launch.body().run(index - row * width, (int) (row % height), (int) (row / height));
                }
            }
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            failure.compareAndSet(null, Site.failure(task, e));
        } finally {
            worker.end();
        }
    }

    Use use(Memory memory) {
        return uses.computeIfAbsent(memory, Use::new);
    }

    /** Ends the sweep with an error that is not the kernel's own doing, and so is not wrapped. */
    private RuntimeException abort(RuntimeException error) {
        failure.compareAndSet(null, error);
        return error;
    }

    /** What the sweep has done with one memory. */
    final class Use {
        final Memory memory;
        private final @Nullable ShadowMemory shadow;
        private volatile boolean sampled;
        private volatile boolean written;

        private Use(Memory memory) {
            this.memory = memory;
            this.shadow = shadows == null ? null : shadows.get(memory);
        }

        MemorySegment read(long index, long element) {
            if (shadow != null) {
                return shadow.access(index, element, AccessKind.READ);
            }
            try {
                return memory.residency().forReading();
            } catch (RuntimeException e) {
                throw abort(e);
            }
        }

        MemorySegment write(long index, long element, AccessKind touch) {
            if (!written) {
                if (memory.residency().isReadOnly()) {
                    throw abort(Step.writesReadOnly(task));
                }
                written = true;
            }
            requireOneRole();
            if (shadow != null) {
                return shadow.access(index, element, touch);
            }
            if (shadows != null) {
                throw abort(new Unshadowed(memory));
            }
            try {
                return memory.residency().forWriting();
            } catch (RuntimeException e) {
                throw abort(e);
            }
        }

        void sample() {
            if (!sampled) {
                sampled = true;
            }
            requireOneRole();
        }

        private void requireOneRole() {
            if (sampled && written) {
                throw abort(Step.writesWhatItSamples(task));
            }
        }
    }
}
