package dev.texel.kernel;

/**
 * A number that the host changes between runs of one graph. A kernel sees the value that it had at the launch, and a
 * new value needs no new compilation. Not thread-safe: set it on the thread that runs the graph.
 *
 * {@snippet :
 * Parameter.OfFloat gain = Parameter.of(1f);
 * Floats out = Floats.allocate(100);
 * Graph graph = Graph.of(Task.fill(out, i -> gain.get() * i));
 * gain.set(2);
 * }
 */
public sealed interface Parameter {
    /** Returns a parameter with this first value. */
    static OfInt of(int value) {
        return new OfInt(value);
    }

    /** Returns a parameter with this first value. */
    static OfLong of(long value) {
        return new OfLong(value);
    }

    /** Returns a parameter with this first value. */
    static OfFloat of(float value) {
        return new OfFloat(value);
    }

    /** Returns a parameter with this first value. */
    static OfDouble of(double value) {
        return new OfDouble(value);
    }

    /** A parameter of type {@code int}. */
    final class OfInt implements Parameter {
        private int value;

        private OfInt(int value) {
            this.value = value;
        }

        /** Returns the value. */
        public int get() {
            return value;
        }

        /** Sets the value for later runs. Kernels cannot call this. */
        public void set(int value) {
            this.value = value;
        }
    }

    /** A parameter of type {@code long}. */
    final class OfLong implements Parameter {
        private long value;

        private OfLong(long value) {
            this.value = value;
        }

        /** Returns the value. */
        public long get() {
            return value;
        }

        /** Sets the value for later runs. Kernels cannot call this. */
        public void set(long value) {
            this.value = value;
        }
    }

    /** A parameter of type {@code float}. */
    final class OfFloat implements Parameter {
        private float value;

        private OfFloat(float value) {
            this.value = value;
        }

        /** Returns the value. */
        public float get() {
            return value;
        }

        /** Sets the value for later runs. Kernels cannot call this. */
        public void set(float value) {
            this.value = value;
        }
    }

    /** A parameter of type {@code double}. */
    final class OfDouble implements Parameter {
        private double value;

        private OfDouble(double value) {
            this.value = value;
        }

        /** Returns the value. */
        public double get() {
            return value;
        }

        /** Sets the value for later runs. Kernels cannot call this. */
        public void set(double value) {
            this.value = value;
        }
    }
}
