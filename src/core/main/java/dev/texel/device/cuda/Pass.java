package dev.texel.device.cuda;

/** What becomes of a launch. */
enum Pass {
    /** It runs. */
    LIVE,
    /** All that it needs is made, and it does not run. */
    REHEARSED,
    /** It is recorded in a CUDA graph, which may run it any number of times. */
    CAPTURED
}
