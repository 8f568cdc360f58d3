package dev.texel.device.reference;

import org.jspecify.annotations.Nullable;

/** What a verification has found. It does not change once the verifier returns it. */
public final class Findings {
    private final String device;
    private long compared;
    private long differing;
    private double largestDifference;
    private boolean sampled;
    private @Nullable String firstFault;
    private @Nullable String firstTolerated;

    Findings(String device) {
        this.device = device;
    }

    void count(long elements, long wrong, double largest) {
        compared += elements;
        differing += wrong;
        largestDifference = Math.max(largestDifference, largest);
    }

    void noteSampled() {
        sampled = true;
    }

    /** Notes a race, or a difference that nothing excuses. */
    void fault(String account) {
        firstFault = firstFault == null ? account : firstFault;
    }

    /** Notes a difference within the bound of the device's own filter. */
    void tolerate(String account) {
        firstTolerated = firstTolerated == null ? account : firstTolerated;
    }

    public boolean isIdentical() {
        return firstFault == null && firstTolerated == null;
    }

    public boolean isWithinBound() {
        return firstFault == null;
    }

    public long compared() {
        return compared;
    }

    public long differing() {
        return differing;
    }

    public double largestDifference() {
        return largestDifference;
    }

    public String report() {
        String elements = "%,d %selements".formatted(compared, sampled ? "sampled " : "");
        if (isIdentical()) {
            return "identical bits: %s on %s match the reference".formatted(elements, device);
        }
        String verdict = isWithinBound() ? "within the bound" : "verification failed";
        return "%s: %,d of %s on %s differ from the reference. %s"
                .formatted(verdict, differing, elements, device, isWithinBound() ? firstTolerated : firstFault);
    }
}
