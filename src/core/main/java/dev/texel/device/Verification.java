package dev.texel.device;

import dev.texel.device.verify.Comparison;
import dev.texel.device.verify.Verifier;

/**
 * How a device's results compare with those of the kernels' own bytecode on the JVM. Any NaN equals any NaN. {@link
 * #toString()} is a report that names the first task and index that differ, and the likely cause.
 *
 * {@snippet :
 * try (Device device = Device.best()) {
 *     device.verify(Graph.of(Task.fill(Floats.allocate(100), i -> i / 3f))).requireIdentical();
 * }
 * }
 */
public final class Verification {
    private final Comparison comparison;
    private final String report;

    Verification(Verifier.Result result) {
        this.comparison = result.comparison();
        this.report = result.report();
    }

    /** Tells whether every bit agreed, no two indices raced, no {@code markChanged()} was missed, and a GPU would refuse no task. */
    public boolean isIdentical() {
        return comparison.verdict() == Comparison.Verdict.IDENTICAL;
    }

    /**
     * Tells whether the results are identical, or differ only in tasks that used a device's {@link Filtering#NATIVE}
     * filter, and there by no more than that filter can. The bound is for a kernel that stores what it samples.
     */
    public boolean isWithinBound() {
        return comparison.verdict() != Comparison.Verdict.DIFFERENT;
    }

    /** Returns the number of pixels and buffer elements compared. */
    public long compared() {
        return comparison.compared();
    }

    /** Returns how many of them differed. */
    public long differing() {
        return comparison.differing();
    }

    /** Returns the largest difference between two stored numbers; infinite if just one of them was NaN. */
    public double largestDifference() {
        return comparison.largest();
    }

    /** Throws an {@link AssertionError} with the report, unless {@link #isIdentical()}. */
    public void requireIdentical() {
        require(isIdentical());
    }

    /** Throws an {@link AssertionError} with the report, unless {@link #isWithinBound()}. */
    public void requireWithinBound() {
        require(isWithinBound());
    }

    private void require(boolean condition) {
        if (!condition) {
            throw new AssertionError(toString());
        }
    }

    @Override
    public String toString() {
        return report;
    }
}
