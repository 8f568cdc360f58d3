package dev.texel.device.reference;

import dev.texel.data.memory.AccessObserver;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.launch.GroupIntrinsics;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A thread of the reference device. It passes each access that a kernel makes to the launch that it is working on.
 * The coroutines of its work-group act in its name, one at a time.
 */
final class ReferenceThread extends Thread implements AccessObserver, GroupIntrinsics.ItemRunner, Turn {
    /** The first of the positions that it has taken on. It has finished those that it took before. */
    volatile long batchStart;

    private final ReferenceLaunch.@Nullable Use[] recent = new ReferenceLaunch.Use[8];
    private int oldest;
    private @Nullable ReferenceLaunch launch;
    private long part;
    private @Nullable GroupRun group;
    private volatile Thread inKernel = this;

    ReferenceThread(Runnable work) {
        super(work, "texel-reference");
        setDaemon(true);
    }

    /** Starts on an index of a launch, or on a work-group. */
    void begin(ReferenceLaunch nextLaunch, long nextPart, @Nullable GroupRun nextGroup) {
        part = nextPart;
        // Storing a reference marks a card for the collector, which is too slow to do for every index.
        if (launch == null || nextGroup != null) {
            launch = nextLaunch;
            group = nextGroup;
        }
    }

    void end() {
        launch = null;
        group = null;
        Arrays.fill(recent, null);
    }

    /** Returns the thread that is running the kernel: this one, or one of its coroutines. */
    Thread inKernel() {
        return inKernel;
    }

    void handTo(Thread thread) {
        inKernel = thread;
    }

    @Override
    public MemorySegment reading(Memory memory, long element) {
        return access(memory, element, AccessKind.READ);
    }

    @Override
    public MemorySegment writing(Memory memory, long element) {
        return access(memory, element, AccessKind.WRITE);
    }

    @Override
    public MemorySegment adding(Memory memory, long element) {
        return access(memory, element, AccessKind.ADD);
    }

    @Override
    public void sampling(Memory memory) {
        use(memory).sample();
    }

    @Override
    public void barrier() {
        group().barrier();
    }

    @Override
    public Object allocate(Class<?> type, int length) {
        return group().allocate(type, length);
    }

    @Override
    public void add(Object array, int index, long value) {
        group().add(array, index, value);
    }

    @Override
    public @Nullable Watcher watcher() {
        return launch == null ? null : launch.watcher;
    }

    @Override
    public long part() {
        return part;
    }

    @Override
    public void noteInGroup(Object owner, long element, AccessKind kind) {
        if (group != null) {
            group.note(owner, element, kind);
        }
    }

    private GroupRun group() {
        return Objects.requireNonNull(group, "the task has no work-groups");
    }

    private MemorySegment access(Memory memory, long element, AccessKind kind) {
        ReferenceLaunch.Use use = use(memory);
        MemorySegment bytes = kind == AccessKind.READ ? use.read(part, element) : use.write(part, element, kind);
        Watcher watcher = watcher();
        if (watcher != null) {
            watcher.access(this, memory, element, kind);
        }
        if (group != null) {
            group.access(use, bytes, element, kind);
        }
        return bytes;
    }

    private ReferenceLaunch.Use use(Memory memory) {
        for (ReferenceLaunch.Use use : recent) {
            if (use != null && use.memory.equals(memory)) {
                return use;
            }
        }
        ReferenceLaunch.Use use = Objects.requireNonNull(launch).use(memory);
        recent[oldest] = use;
        oldest = (oldest + 1) % recent.length;
        return use;
    }
}
