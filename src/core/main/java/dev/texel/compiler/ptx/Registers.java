package dev.texel.compiler.ptx;

/** How many registers the driver is to give each thread. Neither choice always wins, so a tuner tries both. */
public enum Registers {
    /** As many as the driver chooses, which for a small kernel is few enough to fill a multiprocessor with threads. */
    FREE(""),
    /** Up to 40, which leaves room for three quarters as many threads, each with more fetches in flight. */
    FORTY(" .minnctapersm 3");

    final String directive;

    Registers(String directive) {
        this.directive = directive;
    }
}
