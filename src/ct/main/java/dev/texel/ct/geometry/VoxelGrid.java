package dev.texel.ct.geometry;

import dev.texel.ct.Scan;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import java.util.List;

/**
 * Where a volume lies in the scanner.
 *
 * @param steps from one voxel to the next, along x, y and z
 */
public record VoxelGrid(Size size, Vec3 middle, Basis steps) {
    /** Places a volume by the rules of {@link Scan}. */
    public static VoxelGrid of(Header volume, Scan scan) {
        Size size = volume.size();
        Geometry geometry = volume.geometry()
                .or(() -> scan.volume().geometry().map(usual -> usual.inWorld(Geometry.World.IMAGE)))
                .orElseThrow()
                .inUnit(scan.unit());
        if (geometry.guessesZ() && size.depth() > 1) {
            throw new IllegalArgumentException("the volume has a pixel size but no step along z: give it a voxel size");
        }
        if (geometry.world() != Geometry.World.STAGE) {
            double[] step = geometry.spacing();
            return new VoxelGrid(
                    size,
                    Vec3.ZERO,
                    new Basis(new Vec3(step[0], 0, 0), new Vec3(0, step[1], 0), new Vec3(0, 0, step[2])));
        }
        double[] matrix = geometry.matrix();
        Basis steps = new Basis(column(matrix, 0), column(matrix, 1), column(matrix, 2));
        if (steps.volume() == 0) {
            throw new IllegalArgumentException("the volume's axes lie in one plane: " + geometry);
        }
        return new VoxelGrid(size, column(matrix, 3).plus(steps.combine(Box.middle(size))), steps);
    }

    /** Returns a view with its lengths in voxels, from the middle of the volume. */
    public Pose inVoxels(Pose pose) {
        Vec3 source = pose.beam() == Scan.Beam.PARALLEL
                ? pose.source()
                : pose.source().minus(middle);
        return new Pose(
                pose.beam(),
                steps.resolve(source),
                steps.resolve(pose.middle().minus(middle)),
                steps.resolve(pose.across()),
                steps.resolve(pose.down()));
    }

    /** Returns the corners of the box outside which the interpolated volume is 0, in voxels from its middle. */
    public List<Vec3> reach() {
        Vec3 corner = Box.middle(size).plus(new Vec3(1, 1, 1));
        return new Box(corner.times(-1), corner).corners();
    }

    private static Vec3 column(double[] matrix, int index) {
        return new Vec3(matrix[index], matrix[4 + index], matrix[8 + index]);
    }
}
