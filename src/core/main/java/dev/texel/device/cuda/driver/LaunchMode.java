package dev.texel.device.cuda.driver;

/** What becomes of a launch. */
public enum LaunchMode {
    /** It runs. */
    LIVE,
    /** All that it needs is made, and it does not run. */
    REHEARSED,
    /** It is recorded in a CUDA graph, which may run it any number of times. */
    CAPTURED
}
