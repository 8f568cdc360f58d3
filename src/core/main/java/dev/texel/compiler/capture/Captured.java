package dev.texel.compiler.capture;

import dev.texel.compiler.ir.Value;

/** What the compiler learns by reading from a host object. */
public sealed interface Captured {
    /** A constant, or an argument whose slot is an index into {@link Snapshot#numbers}. */
    record Primitive(Value value) implements Captured {}

    /** A reference that is null at every launch, or the result of a void method. */
    record Nothing() implements Captured {}

    /** How often a value must be read. */
    enum Lifetime {
        /** Never: it is the same object for every launch of the program. */
        CONSTANT,
        /** Once for each task. */
        TASK,
        /** Before each launch. */
        LAUNCH
    }

    /**
     * A chain of reads that leads to an object, which has the same class at every launch. There is one instance for
     * each chain.
     */
    final class Path implements Captured {
        private final int slot;
        private final Object sample;
        private final Lifetime lifetime;

        Path(int slot, Object sample, Lifetime lifetime) {
            this.slot = slot;
            this.sample = sample;
            this.lifetime = lifetime;
        }

        /** Returns the object's place in a {@link Snapshot}. */
        public int slot() {
            return slot;
        }

        /**
         * Returns the object that the path leads to during compilation. Later launches may find another, so compiled
         * code must not keep this one.
         */
        public Object sample() {
            return sample;
        }

        public Lifetime lifetime() {
            return lifetime;
        }
    }
}
