package dev.texel.data.memory;

import org.jspecify.annotations.Nullable;

/** Knows whether one {@link Memory}'s contents have gone with a closed device. */
final class Custody {
    private volatile boolean scratch;
    private volatile boolean dropped;

    /** The device that wrote the host's bytes in place, until anyone else uses them. */
    private volatile @Nullable HostDevice holder;

    void markScratch() {
        if (!scratch && isHolderClosed()) {
            // A GPU would have brought the contents back as it closed.
            holder = null;
        }
        scratch = true;
    }

    boolean isScratch() {
        return scratch;
    }

    void giveTo(HostDevice device) {
        holder = device;
    }

    boolean isWith(HostDevice device) {
        return device.equals(holder);
    }

    /** Notes that the only current copy has been freed. */
    void drop() {
        dropped = true;
    }

    /** Notes that the host has the contents, or that they are being replaced. */
    void reset() {
        holder = null;
        dropped = false;
    }

    boolean isLost() {
        return dropped || (scratch && isHolderClosed());
    }

    private boolean isHolderClosed() {
        HostDevice device = holder;
        return device != null && device.isClosed();
    }

    void requireContents() {
        if (isLost()) {
            throw new IllegalStateException(
                    scratch
                            ? "this image or buffer is scratch, and was dropped when the device that wrote it closed: "
                                    + "read it before that, fill it again, or leave out markScratch()"
                            : "the contents of this image or buffer could not be brought back when the device that "
                                    + "wrote them closed: fill it again");
        }
    }
}
