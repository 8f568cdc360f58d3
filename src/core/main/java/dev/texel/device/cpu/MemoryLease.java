package dev.texel.device.cpu;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Region;
import dev.texel.data.memory.Replica;
import dev.texel.data.memory.Residency;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.RoutineArguments;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.Phaser;

/** The current bytes of a launch's memories. Whoever closes one of them, the cleaner included, waits until the loan ends. */
final class MemoryLease implements AutoCloseable {
    private final Memory[] memories;
    private final Borrowers[] borrowers;
    private final RoutineArguments bindings;

    MemoryLease(Program program, Arguments arguments) {
        memories = arguments.memories().clone();
        borrowers = new Borrowers[memories.length];
        MemorySegment[] segments = new MemorySegment[memories.length];
        for (int slot = 0; slot < memories.length; slot++) {
            Residency residency = memories[slot].residency();
            borrowers[slot] = Borrowers.of(residency);
            if (arguments.overwrites(slot)) {
                segments[slot] = residency.forOverwriting();
            } else {
                segments[slot] =
                        program.memories().get(slot).written() ? residency.forWriting() : residency.forReading();
            }
        }
        bindings = RoutineArguments.of(arguments, segments);
        borrow();
    }

    /** A closing thread holds a residency's lock while it waits, so from here on no such lock may be taken. */
    private void borrow() {
        for (Borrowers those : borrowers) {
            those.running.register();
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

    RoutineArguments bindings() {
        return bindings;
    }

    /** The owner of wrapped memory may free it without waiting, which only its segment can tell. */
    Addressing addressing() {
        for (Memory memory : memories) {
            if (memory.residency().isWrapped()) {
                return Addressing.SEGMENTS;
            }
        }
        return Addressing.fastest(bindings.segments());
    }

    @Override
    public void close() {
        for (Borrowers those : borrowers) {
            those.running.arriveAndDeregister();
        }
    }

    /** The launches that are using one memory. It stands among the replicas only to hear that the memory is closing. */
    private static final class Borrowers implements Replica {
        /** Its first party is whoever closes the memory. */
        private final Phaser running = new Phaser(1);

        static Borrowers of(Residency residency) {
            for (Replica replica : residency.replicas()) {
                if (replica instanceof Borrowers known) {
                    return known;
                }
            }
            Borrowers first = new Borrowers();
            residency.attach(first);
            return first;
        }

        @Override
        public void download(MemorySegment host) {
            throw new AssertionError("the cpu device writes the host's own bytes");
        }

        @Override
        public void invalidate(Region changed) {}

        @Override
        public void release() {
            running.awaitAdvance(running.arriveAndDeregister());
        }
    }
}
