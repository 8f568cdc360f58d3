package dev.texel.device.cpu;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.ElementRange;
import dev.texel.data.memory.HostDevice;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Replica;
import dev.texel.data.memory.Residency;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.RoutineArguments;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.Phaser;

/**
 * Keeps a launch's memories open, with their newest contents on the host. Whoever closes one of them, the cleaner
 * included, waits until the lease ends.
 */
final class MemoryLease implements AutoCloseable {
    private final Memory[] memories;
    private final ActiveLaunches[] launches;
    private final RoutineArguments routineArguments;

    MemoryLease(Program program, Arguments arguments, HostDevice device) {
        memories = arguments.memories().clone();
        launches = new ActiveLaunches[memories.length];
        MemorySegment[] segments = new MemorySegment[memories.length];
        for (int slot = 0; slot < memories.length; slot++) {
            Memory memory = memories[slot];
            launches[slot] = ActiveLaunches.of(memory.residency());
            if (arguments.overwrites(slot)) {
                segments[slot] = device.forOverwriting(memory);
            } else {
                segments[slot] =
                        program.memories().get(slot).written() ? device.forWriting(memory) : device.forReading(memory);
            }
        }
        routineArguments = RoutineArguments.of(arguments, segments);
        acquire();
    }

    /** A closing thread holds a residency's lock while it waits, so from here on no such lock may be taken. */
    private void acquire() {
        for (ActiveLaunches ofMemory : launches) {
            ofMemory.running.register();
        }
        try {
            for (Memory memory : memories) {
                memory.residency().requireOpen();
            }
        } catch (IllegalStateException closed) {
            close();
            throw closed;
        }
    }

    RoutineArguments arguments() {
        return routineArguments;
    }

    /** The owner of wrapped memory may free it during a launch, and only an access through its segment notices that. */
    Addressing addressing() {
        for (Memory memory : memories) {
            if (memory.residency().isWrapped()) {
                return Addressing.SEGMENTS;
            }
        }
        return Addressing.fastest(routineArguments.segments());
    }

    @Override
    public void close() {
        for (ActiveLaunches ofMemory : launches) {
            ofMemory.running.arriveAndDeregister();
        }
    }

    /** The launches that are using one memory. It is attached as a replica only to learn when the memory closes. */
    private static final class ActiveLaunches implements Replica {
        /** Each launch is a party, and one more is kept for whoever closes the memory. */
        private final Phaser running = new Phaser(1);

        static ActiveLaunches of(Residency residency) {
            for (Replica replica : residency.replicas()) {
                if (replica instanceof ActiveLaunches known) {
                    return known;
                }
            }
            ActiveLaunches first = new ActiveLaunches();
            residency.attach(first);
            return first;
        }

        @Override
        public void download(MemorySegment host) {
            throw new AssertionError("the cpu device writes the host's own bytes");
        }

        @Override
        public void invalidate(ElementRange changed) {}

        @Override
        public void release() {
            running.awaitAdvance(running.arriveAndDeregister());
        }
    }
}
