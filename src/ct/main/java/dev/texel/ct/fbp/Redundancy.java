package dev.texel.ct.fbp;

import dev.texel.ct.fbp.Orbit.Overlap;
import dev.texel.ct.geometry.FieldOfView;
import dev.texel.kernel.Maths;

/**
 * Weights that add up to 1 for the two rays along one line, and change smoothly, since the ramp would turn a step into
 * a streak.
 *
 * @param arc the scan's, in radians
 * @param near how far from the axis the rays reach on the detector's shorter side
 * @param side the sign of the distances on its longer side
 * @param taper the distance over which the weights fall to 0 on the shorter side
 */
record Redundancy(Overlap overlap, float arc, float near, float side, float taper) {
    private static final float PI = (float) Math.PI;

    static Redundancy of(Orbit orbit) {
        FieldOfView field = orbit.field();
        // Equal weights give the least noise, so an axis that is only a little off centre gets a short taper.
        double taper = Math.min(field.near(), Math.max(field.far() - field.near(), field.near() / 4));
        return new Redundancy(
                orbit.overlap(), (float) orbit.arc().length(), (float) field.near(), field.side(), (float) taper);
    }

    /**
     * Returns a ray's weight.
     *
     * @param offset its view's angle from the start of the arc
     * @param fan its angle from the ray that meets the axis
     * @param miss its distance from the axis, with that angle's sign
     */
    float weight(float offset, float fan, float miss) {
        return switch (overlap) {
            case NONE -> 1;
            case ALL -> 0.5f;
            case NEAR_THE_AXIS -> 0.5f + 0.5f * Math.signum(side * miss) * rise(Math.abs(miss) - near + taper, taper);
            // Parker's, with the arc's whole excess over half a turn in the place of the fan's angle.
            case AT_THE_ENDS -> rise(offset, arc - PI + 2 * fan) * rise(arc - offset, arc - PI - 2 * fan);
        };
    }

    /** Rises from 0 to 1 over a length, as the square of a sine does. */
    private static float rise(float at, float length) {
        float sine = Maths.sin(PI / 2 * Math.max(at, 0) / length);
        return at >= length ? 1 : sine * sine;
    }
}
