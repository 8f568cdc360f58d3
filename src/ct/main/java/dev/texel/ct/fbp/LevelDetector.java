package dev.texel.ct.fbp;

import dev.texel.ct.Scan;
import dev.texel.ct.geometry.Pose;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Border;
import dev.texel.ops.Resampling;
import dev.texel.ops.Transform;
import dev.texel.ops.Warp;
import java.util.List;

/** Projections whose rows are square to the axis, as the ramp needs them, and the poses of their views. */
public record LevelDetector(Source pages, List<Pose> poses) {
    /** A smaller roll does less harm than resampling would. */
    private static final double LEAST_ROLL = Math.toRadians(0.25);

    /** Turns the pages within their plane, if the detector is rolled. */
    public static LevelDetector of(Source pages, List<Pose> poses) {
        Size size = pages.header().size();
        double roll = StrictMath.atan(
                -poses.stream().mapToDouble(pose -> pose.across().z()).sum()
                        / poses.stream().mapToDouble(pose -> pose.down().z()).sum());
        if (!(Math.abs(roll) > LEAST_ROLL)
                || size.height() == 1
                || poses.getFirst().beam() == Scan.Beam.FAN) {
            return new LevelDetector(pages, poses);
        }
        double cos = StrictMath.cos(roll);
        double sin = StrictMath.sin(roll);
        int width = (int) Math.round(size.width() * cos + size.height() * Math.abs(sin));
        int height = (int) Math.round(size.height() * cos + size.width() * Math.abs(sin));
        Transform turn = Transform.translation((1 - size.width()) / 2.0, (1 - size.height()) / 2.0, 0)
                .then(Transform.affine(cos, sin, 0, (width - 1) / 2.0, -sin, cos, 0, (height - 1) / 2.0, 0, 0, 1, 0));
        Warp level = Warp.transform(pages, turn)
                .withSize(Size.of(width, height, size.depth()))
                .withFilter(Resampling.CUBIC)
                .withBorder(Border.CLAMP);
        return new LevelDetector(
                level,
                poses.stream()
                        .map(pose -> pose.withDetector(
                                pose.middle(),
                                pose.across().times(cos).plus(pose.down().times(sin)),
                                pose.down().times(cos).minus(pose.across().times(sin))))
                        .toList());
    }
}
