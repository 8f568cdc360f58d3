package dev.texel.testing;

import java.util.function.BooleanSupplier;

/** Waits for what is unreachable to be reclaimed. */
public final class Garbage {
    private Garbage() {}

    /** Collects garbage until something holds, and gives up after half a minute. */
    public static boolean afterCollections(BooleanSupplier condition) throws InterruptedException {
        for (int round = 0; round < 300 && !condition.getAsBoolean(); round++) {
            System.gc();
            Thread.sleep(100);
        }
        return condition.getAsBoolean();
    }
}
