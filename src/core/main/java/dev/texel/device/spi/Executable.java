package dev.texel.device.spi;

import dev.texel.compiler.Arguments;

/** A program in a device's own form. It serves every task that compiles to it. */
public interface Executable {
    /** Returns the code that runs these arguments. */
    String source(Arguments arguments);

    /**
     * Returns what launches the program for one task. Each launch takes the values that the arguments then hold, and
     * should allocate nothing.
     */
    Runnable launcher(String task, Arguments arguments);

    /**
     * Frees the program before its device closes. No step will launch it again, but a launch may still be in flight.
     * The thread that prepares steps calls this once, without the device's lock. Code that the garbage collector frees
     * needs nothing.
     */
    default void unload() {}
}
