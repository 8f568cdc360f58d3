package dev.texel.device.reference;

import dev.texel.data.Component;
import dev.texel.data.memory.HostDevice;
import dev.texel.data.memory.Memory;
import dev.texel.device.spi.Cancellation;
import dev.texel.device.spi.LaunchData;
import dev.texel.device.spi.Step;
import dev.texel.kernel.launch.Body;
import dev.texel.kernel.launch.Launch;
import dev.texel.kernel.launch.Space;
import java.io.Serial;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a kernel's bytecode at some indices, on all cores: on the data itself, or on shadows of what it writes. */
public final class ReferenceLaunch {
    final String task;
    final Body body;
    final ReferenceWorkers workers;
    private final Space space;
    private final @Nullable Map<Memory, ? extends Shadow> shadows;
    private final Map<Memory, Use> uses = new ConcurrentHashMap<>();
    private final List<Numbers> unobserved = new ArrayList<>();

    private record Numbers(Component component, MemorySegment bytes, NamedElements names) {}

    private @Nullable HostDevice device;

    Turn.@Nullable Watcher watcher;

    /** Takes the place of a memory that the kernel writes, which then stays as it is. */
    public interface Shadow {
        /** Notes what an index or a whole work-group does to an element, and returns the bytes in which to do it. */
        MemorySegment access(long part, long element, AccessKind kind);

        /** Tells whether two of them have raced. */
        boolean hasRace();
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

    private ReferenceLaunch(
            String task, Launch launch, Cancellation cancellation, @Nullable Map<Memory, ? extends Shadow> shadows) {
        this.task = task;
        this.body = launch.body();
        this.space = launch.space();
        this.workers = new ReferenceWorkers(task, cancellation);
        this.shadows = shadows;
    }

    /** Prepares one run, which the calling thread must make. */
    public static ReferenceLaunch inPlace(String task, Launch launch, Cancellation cancellation) {
        return new ReferenceLaunch(task, launch, cancellation, null);
    }

    public static ReferenceLaunch onShadows(
            String task, Launch launch, Cancellation cancellation, Map<Memory, ? extends Shadow> shadows) {
        return new ReferenceLaunch(task, launch, cancellation, shadows);
    }

    /** Makes this a device's launch, whose results are that device's, and which like any other may not write an alias. */
    ReferenceLaunch on(HostDevice device) {
        this.device = device;
        return this;
    }

    public void watchWith(Turn.Watcher raceWatcher) {
        watcher = raceWatcher;
    }

    /**
     * Declares numbers that the kernel may write through no {@link Memory}, as it does another runtime's arrays.
     * Work-groups can run twice, and all that they write must be put back in between.
     */
    public void alsoWrites(Component component, MemorySegment bytes, NamedElements names) {
        if (!bytes.isReadOnly()) {
            unobserved.add(new Numbers(component, bytes, names));
        }
    }

    /**
     * Runs the body at {@code count} indices, given by their places in row-major order, which must rise. Work-groups
     * run whole: as many as have that many items, spread as the indices are, and at least one.
     */
    public void run(long count, LongUnaryOperator indexAt) {
        if (space instanceof Space.Groups groups) {
            runGroups(groups, count, indexAt);
            return;
        }
        long width = space.extent(0);
        long height = space.extent(1);
        workers.run(count, (worker, position) -> {
            long index = indexAt.applyAsLong(position);
            long row = index / width;
            worker.begin(this, index, null);
            body.run(index - row * width, (int) (row % height), (int) (row / height));
        });
    }

    private void runGroups(Space.Groups groups, long count, LongUnaryOperator indexAt) {
        long items = groups.items().count();
        try (OrderCheck order = new OrderCheck()) {
            unobserved.forEach(numbers -> order.save(numbers.names, numbers.component, numbers.bytes));
            Runnable once = () -> workers.run(Math.max(count / items, Math.min(count, 1)), (worker, position) -> {
                long group = indexAt.applyAsLong(position * items) / items;
                GroupRun run = new GroupRun(this, groups, group, order, worker);
                worker.begin(this, group, run);
                run.run();
            });
            once.run();
            // A race between groups can make any two runs differ, and whoever saw it knows more.
            if (!hasRaceBetweenGroups()) {
                order.repeat(once);
            }
        } catch (RuntimeException e) {
            workers.fail(e);
            workers.check();
        }
    }

    private boolean hasRaceBetweenGroups() {
        return (watcher != null && watcher.hasRace())
                || (shadows != null && shadows.values().stream().anyMatch(Shadow::hasRace));
    }

    Use use(Memory memory) {
        Use use = uses.computeIfAbsent(memory, Use::new);
        use.requireUsable();
        return use;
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

        boolean hasShadow() {
            return shadow != null;
        }

        MemorySegment read(long part, long element) {
            workers.check();
            if (shadow != null) {
                return shadow.access(part, element, AccessKind.READ);
            }
            try {
                return device == null ? memory.residency().forReading() : device.forReading(memory);
            } catch (RuntimeException e) {
                throw workers.abort(e);
            }
        }

        MemorySegment write(long part, long element, AccessKind kind) {
            workers.check();
            if (!written) {
                if (memory.residency().isReadOnly()) {
                    throw workers.abort(Step.writesReadOnly(task));
                }
                written = true;
                requireUsable();
            }
            requireNotSampledAndWritten();
            if (shadow != null) {
                return shadow.access(part, element, kind);
            }
            if (shadows != null) {
                throw workers.abort(new MissingShadow(memory));
            }
            try {
                if (kind == AccessKind.ADD) {
                    memory.residency().requireContents();
                }
                return device == null ? memory.residency().forWriting() : device.forWriting(memory);
            } catch (RuntimeException e) {
                throw workers.abort(e);
            }
        }

        void sample() {
            workers.check();
            if (!sampled) {
                sampled = true;
            }
            requireNotSampledAndWritten();
        }

        private void requireUsable() {
            try {
                memory.residency().requireOpen();
            } catch (IllegalStateException closed) {
                throw workers.abort(closed);
            }
            if (device != null && memory.residency().exposure().isShared()) {
                for (Use other : uses.values()) {
                    if ((written || other.written) && memory.residency().overlaps(other.memory.residency())) {
                        throw workers.abort(LaunchData.writesAnAlias(task));
                    }
                }
            }
        }

        private void requireNotSampledAndWritten() {
            if (sampled && written) {
                throw workers.abort(Step.writesWhatItSamples(task));
            }
        }
    }
}
