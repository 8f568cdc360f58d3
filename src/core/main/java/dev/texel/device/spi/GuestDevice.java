package dev.texel.device.spi;

import dev.texel.data.memory.Memory;

/**
 * A device that works in a context and on buffers that another runtime owns, and frees neither. The two take turns:
 * this device's steps run between {@link #enter} and {@link #leave}.
 */
public interface GuestDevice extends AutoCloseable {
    Backend backend();

    /**
     * Makes a part of the owner's buffer this device's copy of some memory, in the place of any other. What it holds is
     * taken as the newest contents, which the owner downloads itself. Adopting the same part again does nothing.
     *
     * @param buffer an address or a {@code cl_mem}, in which the rows lie end to end
     * @param offset where they start, in bytes
     */
    void adopt(Memory memory, long buffer, long offset);

    /** Announces that the owner has changed an adopted buffer, or has queued work that will. */
    void markChanged(Memory memory);

    /** Orders the steps that follow after all that the owner has queued. */
    void enter();

    /** Orders what the owner queues next after all of this device's work, and throws that work's first failure. */
    default void leave() {
        backend().finish();
    }

    /**
     * Runs steps without launching their kernels, so that all that they need is compiled, allocated and uploaded before
     * they are captured into a CUDA graph. What they would replace is unspecified until they really run, unless it is
     * adopted, in which case it is untouched.
     */
    default void rehearse(Runnable steps) {
        throw new UnsupportedOperationException("only work in the owner's CUDA stream can be captured");
    }

    /**
     * Waits for this device's work, frees what it made, and throws any failure not yet seen. It may be called again.
     */
    @Override
    void close();
}
