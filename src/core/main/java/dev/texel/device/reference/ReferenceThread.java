package dev.texel.device.reference;

import dev.texel.data.memory.AccessObserver;
import dev.texel.data.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A thread of the reference device. It passes each access that a kernel makes to the launch that it is working on. */
final class ReferenceThread extends Thread implements AccessObserver {
    private final ReferenceLaunch.@Nullable Use[] recent = new ReferenceLaunch.Use[8];
    private int oldest;
    private @Nullable ReferenceLaunch launch;

    /** The index that the kernel is running at. */
    long index;

    ReferenceThread(Runnable work) {
        super(work, "texel-reference");
        setDaemon(true);
    }

    void begin(ReferenceLaunch next) {
        launch = next;
    }

    void end() {
        launch = null;
        Arrays.fill(recent, null);
    }

    @Override
    public MemorySegment reading(Memory memory, long element) {
        return use(memory).read(index, element);
    }

    @Override
    public MemorySegment writing(Memory memory, long element) {
        return use(memory).write(index, element, AccessKind.WRITE);
    }

    @Override
    public MemorySegment adding(Memory memory, long element) {
        return use(memory).write(index, element, AccessKind.ADD);
    }

    @Override
    public void sampling(Memory memory) {
        use(memory).sample();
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
