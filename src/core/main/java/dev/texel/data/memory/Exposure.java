package dev.texel.data.memory;

import java.util.concurrent.atomic.AtomicInteger;

/** Knows whether anyone outside the library holds one {@link Memory}'s bytes on the host. */
public final class Exposure {
    private final boolean wrapped;
    private final AtomicInteger loans = new AtomicInteger();
    private volatile boolean announced;

    Exposure(boolean wrapped) {
        this.wrapped = wrapped;
    }

    /** Tells whether someone may read and change the bytes between any two runs, with no notice. */
    public boolean isExposed() {
        return loans.get() > 0 || (wrapped && !announced);
    }

    /** Tells whether the bytes are wrapped or lent, so that another memory may have some of them too. */
    public boolean isShared() {
        return wrapped || loans.get() > 0;
    }

    /** Notes that the owner of wrapped memory will announce each change. */
    public void announceChanges() {
        announced = true;
    }

    void beginLoan() {
        loans.incrementAndGet();
    }

    void endLoan() {
        loans.decrementAndGet();
    }
}
