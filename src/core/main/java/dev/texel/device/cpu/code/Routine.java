package dev.texel.device.cpu.code;

/** A program with one launch's arguments, for one thread. */
@FunctionalInterface
public interface Routine {
    /** Runs a rectangle of indices, or throws a {@link Fault}. */
    void run(long x, int y, int z, int width, int height);
}
