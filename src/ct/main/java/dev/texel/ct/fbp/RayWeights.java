package dev.texel.ct.fbp;

import dev.texel.ct.Scan;
import dev.texel.ct.geometry.Heading;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.geometry.Vec3;
import dev.texel.data.Double4;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Maths;
import dev.texel.ops.Chunk;
import dev.texel.ops.Operation;
import java.util.List;

/**
 * Multiplies each ray by all that goes before the ramp: its view's share of the arc, its {@link Redundancy}, the cosine
 * of its angle, and the scale that gives attenuation per unit of length.
 *
 * <p>For a flat detector at any yaw or pitch, FDK's weight is R cos γ / (D p), over the square of a voxel's depth. R is the
 * orbit's radius, γ the ray's angle from the one that meets the axis, D the level distance from the source to the ray's
 * row, and p the pixels' width.
 *
 * @param views {@link #NUMBERS} for each view. Its vectors are given aside, ahead and up, as its {@link Heading} has them
 */
public record RayWeights(Scan.Beam beam, Redundancy redundancy, Floats views, float middleColumn, float middleRow) {
    private static final int SCALE = 0;
    private static final int OFFSET = 1;
    private static final int RADIUS = 2;

    /** Where the ray of the detector's middle starts, and its changes with each column and each row. */
    private static final int RAY = 3;

    /** The same for D. It does not change along a row. */
    private static final int DISTANCE = 12;

    private static final int NUMBERS = 14;

    /** Returns line integrals, which are floats with a page for each view, with their weights. */
    public static Operation apply(Source integrals, List<Pose> poses, Orbit orbit) {
        Size size = integrals.header().size();
        double[] shares = orbit.arc().shares();
        float[] numbers = new float[NUMBERS * poses.size()];
        for (int view = 0; view < poses.size(); view++) {
            double[] row = numbers(poses.get(view), shares[view], orbit.arc().offset(view));
            for (int i = 0; i < NUMBERS; i++) {
                numbers[NUMBERS * view + i] = (float) row[i];
            }
        }
        return new RayWeights(
                        poses.getFirst().beam(),
                        Redundancy.of(orbit),
                        Floats.of(numbers),
                        (size.width() - 1) / 2f,
                        (size.height() - 1) / 2f)
                .apply(integrals);
    }

    /** A parallel beam has a pixel's place for its ray. */
    private static double[] numbers(Pose pose, double share, double offset) {
        Heading heading = Heading.of(pose);
        boolean parallel = pose.beam() == Scan.Beam.PARALLEL;
        Vec3 ray = turned(parallel ? pose.middle() : pose.direction(0, 0), heading);
        Vec3 across = turned(pose.across(), heading);
        Vec3 down = pose.beam() == Scan.Beam.FAN ? Vec3.ZERO : turned(pose.down(), heading);
        Vec3 normal = new Vec3(-across.y(), across.x(), 0).unit();
        double depth = pose.shadow(Vec3.ZERO).z(); // the back-projection weighs by depths relative to this
        double scale = parallel ? 1 / Math.abs(across.x()) : heading.radius() / (depth * depth * across.length());
        return new double[] {
            share * scale,
            offset,
            heading.radius(), //
            ray.x(),
            ray.y(),
            ray.z(), //
            across.x(),
            across.y(),
            across.z(), //
            down.x(),
            down.y(),
            down.z(), //
            ray.dot(normal),
            down.dot(normal)
        };
    }

    private static Vec3 turned(Vec3 vector, Heading heading) {
        return new Vec3(vector.dot(heading.aside()), vector.dot(heading.ahead()), vector.z());
    }

    private Operation apply(Source integrals) {
        Size size = integrals.header().size();
        Header oneRow = Header.of(Format.FLOAT, Size.of(size.width(), 1, size.depth()));
        Operation ofColumns = Operation.of("weigh columns", oneRow, chunk -> {
            Region part = chunk.region();
            return (x, _, z) -> Double4.all(ofColumn(part.z() + z, part.x() + x - middleColumn));
        });
        return Operation.of("weigh", integrals.header(), chunk -> {
            Region part = chunk.region();
            Image columns = chunk.image(ofColumns, 0, new Region(part.x(), 0, part.z(), part.width(), 1, part.depth()));
            Chunk.Reader values = chunk.pixels(integrals);
            return (x, y, z) -> Double4.all((float) values.getDouble4(x, y, z).x()
                    * columns.get(x, 0, z)
                    * ofPixel(part.z() + z, part.x() + x - middleColumn, part.y() + y - middleRow));
        });
    }

    private float ofColumn(int view, float u) {
        float aside = ray(view, 0, u, 0);
        float fan = Maths.atan2(aside, ray(view, 1, u, 0));
        float miss = beam == Scan.Beam.PARALLEL ? aside : number(view, RADIUS) * Maths.sin(fan);
        return number(view, SCALE) * redundancy.weight(number(view, OFFSET), fan, miss);
    }

    /** Returns cos γ / D. */
    private float ofPixel(int view, float u, float v) {
        if (beam == Scan.Beam.PARALLEL) {
            return 1;
        }
        float aside = ray(view, 0, u, v);
        float ahead = ray(view, 1, u, v);
        float up = ray(view, 2, u, v);
        float length = (float) Math.sqrt(Math.fma(aside, aside, Math.fma(ahead, ahead, up * up)));
        return ahead / Math.abs(length * Math.fma(v, number(view, DISTANCE + 1), number(view, DISTANCE)));
    }

    private float ray(int view, int axis, float u, float v) {
        float inRow = Math.fma(v, number(view, RAY + 6 + axis), number(view, RAY + axis));
        return Math.fma(u, number(view, RAY + 3 + axis), inRow);
    }

    private float number(int view, int which) {
        return views.get(NUMBERS * view + which);
    }
}
