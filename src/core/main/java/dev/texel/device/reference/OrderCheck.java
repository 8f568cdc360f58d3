package dev.texel.device.reference;

import dev.texel.data.Component;
import dev.texel.data.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds an item that reads a local element which another writes in the same phase. Such a read leaves no mark, so the
 * launch runs twice from the same data, the second time with the items in the opposite order. Any two items then run
 * both ways round, and the local arrays at each barrier, and the results, must not differ.
 */
final class OrderCheck implements AutoCloseable {
    private final Arena arena = Arena.ofShared();
    private final Map<Object, SavedOutput> outputs = new ConcurrentHashMap<>();
    private final Map<Long, Trace> traces = new ConcurrentHashMap<>();
    private boolean backwards;
    private @Nullable Object suspect;
    private long suspectElement;
    private volatile @Nullable LocalArray firstArray;

    /** The hashes of a group's local arrays, barrier by barrier. */
    final class Trace {
        /** Bounds the memory that a kernel takes if it never ends. */
        private static final int MOST_HASHES = 1 << 20;

        private final long group;
        private int[] hashes = new int[0];
        private int next;

        private Trace(long group) {
            this.group = group;
        }

        /** Records a hash in the first run, and in a later one tells whether it is the same. */
        boolean agrees(int hash) {
            if (next == MOST_HASHES) {
                return true;
            }
            if (backwards) {
                return next < hashes.length && hashes[next++] == hash;
            }
            if (next == hashes.length) {
                hashes = Arrays.copyOf(hashes, Math.max(4, 2 * next));
                traces.put(group, this);
            }
            hashes[next++] = hash;
            return true;
        }
    }

    static IllegalStateException race(String who, String what) {
        return new IllegalStateException(("%s has a race: %s depends on the order in which the items run, "
                        + "so one reads or writes an element that another writes, with no barrier between")
                .formatted(who, what));
    }

    boolean isBackwards() {
        return backwards;
    }

    /** Returns the trace of a group that is about to run. */
    Trace trace(long group) {
        Trace trace = traces.getOrDefault(group, new Trace(group));
        trace.next = 0;
        return trace;
    }

    /** Notes a group's first local array, whose line stands for the kernel if no better one is known. */
    void noteArray(LocalArray array) {
        if (firstArray == null) {
            firstArray = array;
        }
    }

    void beforeWrite(Memory memory, MemorySegment bytes) {
        if (!outputs.containsKey(memory)) {
            save(memory, memory.format().component(), bytes);
        }
    }

    void save(Object owner, Component component, MemorySegment bytes) {
        outputs.computeIfAbsent(owner, _ -> new SavedOutput(component, bytes, arena));
    }

    /** Tells whether this is the element that the two orders left different. */
    boolean isSuspect(Memory memory, long element) {
        return element == suspectElement && memory.equals(suspect);
    }

    /** Runs a launch again that has run once, if it has local arrays, and throws if anything differs. */
    void repeat(Runnable launch) {
        LocalArray array = firstArray;
        if (array == null) {
            return;
        }
        backwards = true;
        outputs.values().forEach(SavedOutput::keepResult);
        runFromTheStart(launch);
        outputs.forEach((owner, output) -> {
            long offset = output.firstDifference();
            if (offset < 0) {
                return;
            }
            if (owner instanceof Memory memory) {
                // One more run stops at the write, and so can name its line and its item.
                suspect = memory;
                suspectElement = offset / memory.elementBytes();
                runFromTheStart(launch);
            }
            String result = owner instanceof NamedElements named ? named.nameOf(output.numberAt(offset)) : "the result";
            IllegalStateException race = race("it", result);
            race.setStackTrace(array.allocatedAt());
            throw race;
        });
    }

    private void runFromTheStart(Runnable launch) {
        outputs.values().forEach(SavedOutput::restore);
        launch.run();
    }

    @Override
    public void close() {
        arena.close();
    }
}
