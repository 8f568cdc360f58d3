package dev.texel.ct.projector;

import dev.texel.ct.Scan.Beam;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.geometry.Twins;
import dev.texel.ct.geometry.Vec3;
import dev.texel.ct.geometry.VoxelGrid;
import dev.texel.data.Size;
import java.util.List;

/**
 * A scan and a volume in it. Every choice that can change a bit is made from this, and never from a chunk.
 *
 * @param poses in voxels, from the volume's middle
 * @param origin the scanner's, likewise
 * @param projections columns, rows and views
 */
public record Setup(List<Pose> poses, Vec3 origin, Size projections, VoxelGrid grid, Twins twins) {
    /** Takes poses in the scanner's coordinates. */
    public static Setup of(List<Pose> inScanner, Size projections, VoxelGrid grid) {
        List<Pose> poses = inScanner.stream().map(grid::inVoxels).toList();
        List<Vec3> corners = grid.reach();
        for (int view = 0; view < poses.size(); view++) {
            Pose pose = poses.get(view);
            if (!corners.stream().allMatch(corner -> pose.homogeneous(corner).z() > 0)) {
                throw new IllegalArgumentException(
                        "the volume (%s) reaches the source in view %d: make it smaller, or check the distances and their unit"
                                .formatted(grid.size(), view));
            }
        }
        Vec3 origin = grid.steps().resolve(grid.middle()).times(-1);
        return new Setup(poses, origin, projections, grid, Twins.of(poses, grid));
    }

    Beam beam() {
        return poses.getFirst().beam();
    }

    Size volume() {
        return grid.size();
    }
}
