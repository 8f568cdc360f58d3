package dev.texel.device.cuda.driver;

/** What becomes of a launch. */
public enum LaunchMode {
    /** It runs. */
    LIVE,
    /** All that it needs is compiled, allocated and uploaded, so that it can be captured later. It does not run. */
    REHEARSED,
    /** It is recorded in a CUDA graph, which may run it any number of times. */
    CAPTURED
}
