package dev.texel.kernel;

import dev.texel.data.Pixel;
import java.io.Serializable;

/**
 * The shapes that a kernel's lambda or method reference can have. They are serializable because that is how the
 * compiler finds a lambda's code; nothing is ever serialized, so captured objects need not be. A functional interface
 * of your own can extend this one, and its lambdas can then be passed to kernels.
 *
 * {@snippet :
 * Kernel.Float2D ramp = (x, y) -> x + 10 * y;
 * }
 */
public interface Kernel extends Serializable {
    /** Acts at an index. */
    @FunctionalInterface
    interface Each1D extends Kernel {
        /** Runs the kernel at one index. */
        void run(int i);
    }

    /** Acts at a pixel. */
    @FunctionalInterface
    interface Each2D extends Kernel {
        /** Runs the kernel at one index. */
        void run(int x, int y);
    }

    /** Acts at a voxel. */
    @FunctionalInterface
    interface Each3D extends Kernel {
        /** Runs the kernel at one index. */
        void run(int x, int y, int z);
    }

    /** Acts at an index that may be past 2³¹. */
    @FunctionalInterface
    interface EachLong extends Kernel {
        /** Runs the kernel at one index. */
        void run(long i);
    }

    /** Runs a nest of {@link Parallel} loops. */
    @FunctionalInterface
    interface Loops extends Kernel {
        /** Runs the whole nest. */
        void run();
    }

    /** Gives an int for an index. */
    @FunctionalInterface
    interface Int1D extends Kernel {
        /** Returns the value at one index. */
        int at(int i);
    }

    /** Gives a long for an index. */
    @FunctionalInterface
    interface Long1D extends Kernel {
        /** Returns the value at one index. */
        long at(int i);
    }

    /** Gives a float for an index. */
    @FunctionalInterface
    interface Float1D extends Kernel {
        /** Returns the value at one index. */
        float at(int i);
    }

    /** Gives a double for an index. */
    @FunctionalInterface
    interface Double1D extends Kernel {
        /** Returns the value at one index. */
        double at(int i);
    }

    /**
     * Gives a value of your own type for an index.
     *
     * @param <T> the element type
     */
    @FunctionalInterface
    interface Element1D<T> extends Kernel {
        /** Returns the value at one index. */
        T at(int i);
    }

    /**
     * Gives a value of any type for a pixel.
     *
     * @param <T> the value's type
     */
    @FunctionalInterface
    interface Element2D<T> extends Kernel {
        /** Returns the value at one index. */
        T at(int x, int y);
    }

    /**
     * Gives a value of any type for a voxel.
     *
     * @param <T> the value's type
     */
    @FunctionalInterface
    interface Element3D<T> extends Kernel {
        /** Returns the value at one index. */
        T at(int x, int y, int z);
    }

    /** Gives an int for a pixel. */
    @FunctionalInterface
    interface Int2D extends Kernel {
        /** Returns the value at one index. */
        int at(int x, int y);
    }

    /** Gives an int for a voxel. */
    @FunctionalInterface
    interface Int3D extends Kernel {
        /** Returns the value at one index. */
        int at(int x, int y, int z);
    }

    /** Gives a float for a pixel. */
    @FunctionalInterface
    interface Float2D extends Kernel {
        /** Returns the value at one index. */
        float at(int x, int y);
    }

    /** Gives a float for a voxel. */
    @FunctionalInterface
    interface Float3D extends Kernel {
        /** Returns the value at one index. */
        float at(int x, int y, int z);
    }

    /** Gives all the channels of a pixel. */
    @FunctionalInterface
    interface Pixel2D extends Kernel {
        /** Returns the value at one index. */
        Pixel at(int x, int y);
    }

    /** Gives all the channels of a voxel. */
    @FunctionalInterface
    interface Pixel3D extends Kernel {
        /** Returns the value at one index. */
        Pixel at(int x, int y, int z);
    }
}
