package dev.texel.device.verify;

import dev.texel.data.memory.Memory;
import dev.texel.device.reference.AccessKind;
import dev.texel.device.reference.ReferenceLaunch;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A snapshot of some memory, which the reference uses instead of the original, and which watches for races. */
final class ShadowMemory implements ReferenceLaunch.Shadow {
    final Memory memory;
    final MemorySegment bytes;
    final AccessHistory history;
    final RaceFinder races;

    ShadowMemory(Memory memory, AccessHistory history, Arena arena) {
        this.memory = memory;
        this.history = history;
        this.races = new RaceFinder(history);
        this.bytes = arena.allocate(memory.bytes(), Long.BYTES);
        if (!memory.residency().isBlank()) {
            bytes.copyFrom(memory.residency().forReading());
        }
    }

    @Override
    public boolean hasRace() {
        return races.race() != null;
    }

    @Override
    public MemorySegment access(long index, long element, AccessKind kind) {
        races.note(index, element, kind);
        return bytes;
    }
}
