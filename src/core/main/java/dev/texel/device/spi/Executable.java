package dev.texel.device.spi;

import dev.texel.compiler.Arguments;

/** A program in a device's own form. It lives as long as the device, and serves every task that compiles to it. */
public interface Executable {
    /** Returns the code that runs these arguments. */
    String source(Arguments arguments);

    /**
     * Returns what launches the program for one task. Each launch takes the values that the arguments then hold, and
     * should allocate nothing.
     */
    Runnable launcher(String task, Arguments arguments);
}
