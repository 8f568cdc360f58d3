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

/** Runs a kernel's bytecode at some indices, on all cores: on the data itself, or on shadows of what it writes. */
public final class ReferenceLaunch {
    private static final int THREADS = Runtime.getRuntime().availableProcessors();
    private static final Executor POOL = Executors.newFixedThreadPool(THREADS, ReferenceThread::new);

    private final String task;
    private final Launch launch;
    private final @Nullable Map<Memory, ? extends Shadow> shadows;
    private final Map<Memory, Use> uses = new ConcurrentHashMap<>();
    private final AtomicLong next = new AtomicLong();
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

    /** Takes the place of a memory that the kernel writes, which then stays as it is. */
    public interface Shadow {
        /** Notes what an index does to an element, and returns the bytes in which to do it. */
        MemorySegment access(long index, long element, AccessKind kind);
    }

    /** The kernel wrote memory that has no shadow, so the launch must start again with one. */
    public static final class MissingShadow extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1;

        public final transient Memory memory;

        MissingShadow(Memory memory) {
            super(null, null, false, false);
            this.memory = memory;
        }
    }

    private ReferenceLaunch(String task, Launch launch, @Nullable Map<Memory, ? extends Shadow> shadows) {
        this.task = task;
        this.launch = launch;
        this.shadows = shadows;
    }

    static ReferenceLaunch inPlace(String task, Launch launch) {
        return new ReferenceLaunch(task, launch, null);
    }

    public static ReferenceLaunch onShadows(String task, Launch launch, Map<Memory, ? extends Shadow> shadows) {
        return new ReferenceLaunch(task, launch, shadows);
    }

    /** Runs the body at {@code count} indices, each given as its place in row-major order. */
    public void run(long count, LongUnaryOperator indexAt) {
        long batch = Math.clamp(count / (8L * THREADS), 1, 4096);
        List<CompletableFuture<Void>> workers = Stream.generate(
                        () -> CompletableFuture.runAsync(() -> work(count, batch, indexAt), POOL))
                .limit(Math.min(THREADS, count))
                .toList();
        workers.forEach(CompletableFuture::join);
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    private void work(long count, long batch, LongUnaryOperator indexAt) {
        ReferenceThread worker = (ReferenceThread) Thread.currentThread();
        Space space = launch.space();
        long width = space.extent(0);
        long height = space.extent(1);
        worker.begin(this);
        try {
            for (long from = next.getAndAdd(batch);
                    from < count && failure.get() == null;
                    from = next.getAndAdd(batch)) {
                for (long position = from; position < Math.min(from + batch, count); position++) {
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

    /** Ends the launch with an error that is not the kernel's own doing, and so is not wrapped. */
    private RuntimeException abort(RuntimeException error) {
        failure.compareAndSet(null, error);
        return error;
    }

    /** What the launch has done with one memory. */
    final class Use {
        final Memory memory;
        private final @Nullable Shadow shadow;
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

        MemorySegment write(long index, long element, AccessKind kind) {
            if (!written) {
                if (memory.residency().isReadOnly()) {
                    throw abort(Step.writesReadOnly(task));
                }
                written = true;
            }
            requireNotSampledAndWritten();
            if (shadow != null) {
                return shadow.access(index, element, kind);
            }
            if (shadows != null) {
                throw abort(new MissingShadow(memory));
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
            requireNotSampledAndWritten();
        }

        private void requireNotSampledAndWritten() {
            if (sampled && written) {
                throw abort(Step.writesWhatItSamples(task));
            }
        }
    }
}
