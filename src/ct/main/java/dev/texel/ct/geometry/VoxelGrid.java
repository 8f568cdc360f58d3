package dev.texel.ct.geometry;

import dev.texel.ct.Scan;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;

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
        Vec3 half = new Vec3(size.width() - 1, size.height() - 1, size.depth() - 1).times(0.5);
        return new VoxelGrid(size, column(matrix, 3).plus(steps.combine(half)), steps);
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

    private static Vec3 column(double[] matrix, int index) {
        return new Vec3(matrix[index], matrix[4 + index], matrix[8 + index]);
    }
}
