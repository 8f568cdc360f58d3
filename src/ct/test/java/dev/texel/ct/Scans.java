package dev.texel.ct;

import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;

/** A scan of each kind, of an object within {@link #RADIUS} of the origin, and at a resolution that the test chooses. */
enum Scans {
    PARALLEL,
    FAN,
    CONE,
    /** An arc in which only some views have a twin, with the detector shifted both ways. */
    SHORT_AND_SHIFTED,
    TILTED,
    HELIX,
    /** A source that circles below the object, so that most rays run mainly along z. */
    LAMINOGRAPHY,
    /** A cone beam, and a volume that is off the axis and turned, with voxels that are no cubes. */
    TURNED_VOLUME;

    static final double RADIUS = 8;

    /** Returns the scan for a volume of this many voxels a side. */
    Scan scan(int side, int views) {
        Size detector = Size.of(side * 3 / 2, side * 5 / 4);
        double voxel = 2 * RADIUS / side;
        Scan cone = Scan.cone(detector, 2 * voxel, 40, 80, Scan.evenAngles(views, 360));
        return switch (this) {
            case PARALLEL -> Scan.parallel(detector, voxel, Scan.evenAngles(views, 180));
            case FAN ->
                Scan.fan(detector, 1, 40, 80, Scan.evenAngles(views, 360)).withPixelSize(2 * voxel, voxel);
            case CONE, TURNED_VOLUME -> cone;
            case SHORT_AND_SHIFTED ->
                Scan.cone(detector, 2 * voxel, 40, 80, Scan.evenAngles(views, -270))
                        .shifted(1.3, -0.7);
            case TILTED -> cone.tilted(7, -9, 12);
            case HELIX -> {
                double[] vectors = cone.vectors();
                for (int view = 0; view < views; view++) {
                    vectors[12 * view + 2] = vectors[12 * view + 5] = RADIUS * (2.0 * view / views - 1);
                }
                yield Scan.ofVectors(Scan.Beam.CONE, detector, vectors);
            }
            case LAMINOGRAPHY -> {
                double[] vectors = cone.tilted(0, 45, 0).vectors();
                for (int view = 0; view < views; view++) {
                    vectors[12 * view + 2] = -40;
                    vectors[12 * view + 5] = 40;
                }
                yield Scan.ofVectors(Scan.Beam.CONE, detector, vectors);
            }
        };
    }

    Projector projector(int side, int views) {
        double voxel = 2 * RADIUS / side;
        Header volume = Header.of(Format.FLOAT, Size.of(side, side, side - 1));
        Geometry geometry = this != TURNED_VOLUME
                ? Geometry.ofSpacing(voxel, voxel, voxel, "")
                : Geometry.of(Geometry.World.STAGE, "", 0.8, -0.6, 0, -1, 0.6, 0.8, 0, -11, 0, 0, -1, 8)
                        .withSpacing(1.1 * voxel, voxel, 1.2 * voxel);
        return Projector.of(scan(side, views), volume.withGeometry(geometry));
    }

    static double dot(Image a, Image b) {
        double sum = 0;
        for (int z = 0; z < a.depth(); z++) {
            for (int y = 0; y < a.height(); y++) {
                for (int x = 0; x < a.width(); x++) {
                    sum += a.getDouble(x, y, z) * b.getDouble(x, y, z);
                }
            }
        }
        return sum;
    }

    /** Returns the length of the difference of two images, over that of the second. */
    static double relativeError(Image actual, Image expected) {
        double squares = dot(expected, expected);
        return Math.sqrt(Math.max(0, dot(actual, actual) - 2 * dot(actual, expected) + squares) / squares);
    }
}
