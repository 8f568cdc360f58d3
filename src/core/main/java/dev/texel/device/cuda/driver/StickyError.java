package dev.texel.device.cuda.driver;

import org.jspecify.annotations.Nullable;

/** The errors that end a context, so that every later call fails too. In {@code cuda.h} each follows {@code CUDA_ERROR_}. */
enum StickyError {
    DEINITIALIZED(4, "its driver is shutting down"),
    ECC_UNCORRECTABLE(214, "its memory is faulty"),
    NVLINK_UNCORRECTABLE(220, "its link to another GPU failed"),
    ILLEGAL_ADDRESS(700, "a kernel used memory that it does not own"),
    LAUNCH_TIMEOUT(702, "a kernel ran too long, and was stopped, most likely by the watchdog of a display"),
    CONTEXT_IS_DESTROYED(709, "other code in this process destroyed its context"),
    ASSERT(710, "a kernel's assertion failed"),
    HARDWARE_STACK_ERROR(714, "a kernel overran its stack"),
    ILLEGAL_INSTRUCTION(715, "a kernel ran an illegal instruction"),
    MISALIGNED_ADDRESS(716, "a kernel used a misaligned address"),
    INVALID_ADDRESS_SPACE(717, "a kernel used the wrong kind of memory"),
    INVALID_PC(718, "a kernel jumped out of its code"),
    LAUNCH_FAILED(719, "a kernel crashed, or was stopped by the watchdog of a display"),
    EXTERNAL_DEVICE(911, "a device that it works with failed"),
    UNKNOWN(999, "its driver failed, as it may after a reset or when the machine has slept");

    private static final StickyError[] ALL = values();

    final int code;
    final String cause;

    StickyError(int code, String cause) {
        this.code = code;
        this.cause = cause;
    }

    /** Returns the error that a status is, if it is one of these. It allocates nothing. */
    static @Nullable StickyError of(int status) {
        for (StickyError error : ALL) {
            if (error.code == status) {
                return error;
            }
        }
        return null;
    }
}
