package dev.texel.device.spi;

import dev.texel.data.memory.Residency;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps an {@link Accelerator}'s copies of wrapped and lent memory in step with the host, whose bytes have other users.
 *
 * <p>Memory that is {@linkplain dev.texel.data.memory.Exposure#isExposed() exposed} belongs to the device only for one
 * run: the first task that needs it uploads it, and the run's end hands it back. Memories that overlap pass their
 * contents through the host. The thread that runs the device's steps uses this, without the accelerator's lock.
 */
public final class ExposedCopies implements AutoCloseable {
    /** Those that this run has used, and those whose owners announce their changes, which outlast a run. */
    private final List<DeviceCopy> listed = new ArrayList<>();

    private int runs;

    ExposedCopies() {}

    /** Starts a run, which lasts until {@link #close()}. One that starts within another is a part of that. */
    ExposedCopies open() {
        runs++;
        return this;
    }

    /** Makes way for a launch that uses a copy. It allocates nothing unless bytes move. */
    void beforeUse(DeviceCopy copy, boolean written) {
        if (!copy.residency.exposure().isShared()) {
            return;
        }
        boolean known = false;
        for (int i = 0; i < listed.size(); i++) {
            DeviceCopy other = listed.get(i);
            known |= other.equals(copy);
            if (other.residency.overlaps(copy.residency) && (written || other.residency.isOwnedBy(other))) {
                other.handBack();
            }
        }
        if (!known) {
            listed.add(copy);
        }
    }

    /** Gives the owners of wrapped memory all the results that they still lack. */
    void deliver() {
        for (int i = 0; i < listed.size(); i++) {
            listed.get(i).residency.deliver(listed.get(i));
        }
    }

    /** Ends a run. Every copy is handed back, even if one throws a kernel's failure. */
    @Override
    public void close() {
        if (--runs > 0) {
            return;
        }
        Teardown teardown = null;
        for (int i = listed.size() - 1; i >= 0; i--) {
            DeviceCopy copy = listed.get(i);
            if (!staysOnDevice(copy.residency)) {
                teardown = teardown == null ? new Teardown() : teardown;
                teardown.attempt(listed.remove(i)::handBack);
            }
        }
        if (teardown != null) {
            teardown.finish();
        }
    }

    private static boolean staysOnDevice(Residency residency) {
        return residency.isWrapped()
                && !residency.exposure().isExposed()
                && !residency.isClosed()
                && !residency.isUnreachable();
    }
}
