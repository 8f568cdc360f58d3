package dev.texel.device.reference;

import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Observer;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A thread of the reference device. It passes each access that a kernel makes to the sweep that it is working on. */
final class Worker extends Thread implements Observer {
    private final Sweep.@Nullable Use[] recent = new Sweep.Use[8];
    private int oldest;
    private @Nullable Sweep sweep;

    /** The index that the kernel is running at. */
    long index;

    Worker(Runnable work) {
        super(work, "texel-reference");
        setDaemon(true);
    }

    void begin(Sweep next) {
        sweep = next;
    }

    void end() {
        sweep = null;
        Arrays.fill(recent, null);
    }

    @Override
    public MemorySegment reading(Memory memory, long element) {
        return use(memory).read(index, element);
    }

    @Override
    public MemorySegment writing(Memory memory, long element) {
        return use(memory).write(index, element, Touch.WRITE);
    }

    @Override
    public MemorySegment adding(Memory memory, long element) {
        return use(memory).write(index, element, Touch.ADD);
    }

    @Override
    public void sampling(Memory memory) {
        use(memory).sample();
    }

    private Sweep.Use use(Memory memory) {
        for (Sweep.Use use : recent) {
            if (use != null && use.memory.equals(memory)) {
                return use;
            }
        }
        Sweep.Use use = Objects.requireNonNull(sweep).use(memory);
        recent[oldest] = use;
        oldest = (oldest + 1) % recent.length;
        return use;
    }
}
