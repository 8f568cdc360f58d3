package dev.texel.cli;

import dev.texel.ops.Camera;
import dev.texel.ops.Warp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "undistort",
        header = "Removes a lens's distortion, given OpenCV's calibration.",
        footer = "  texel undistort frames/ straight/ --camera=500,500,320,240 --distortion=-0.3,0.1,0,0")
final class UndistortCommand extends WarpCommand {
    @Option(
            names = {"--camera", "--matrix"},
            paramLabel = "NUMBERS",
            required = true,
            order = 1,
            converter = CameraConverter.class,
            description = "The camera matrix's 9 numbers row by row, or fx,fy,cx,cy.")
    Camera camera;

    @Option(
            names = "--distortion",
            paramLabel = "NUMBERS",
            required = true,
            order = 2,
            description = "k1,k2,p1,p2[,k3[,k4,k5,k6[,s1,s2,s3,s4[,tx,ty]]]].")
    String distortion;

    @Option(names = "--fisheye", order = 3, description = "The distortion is k1,k2,k3,k4 of OpenCV's fisheye model.")
    boolean fisheye;

    @Override
    WarpFactory warpFactory(CommandContext context) {
        double[] coefficients = UsageException.check(() -> OptionValues.numbers(distortion));
        Camera lens = UsageException.check(
                () -> fisheye ? camera.withFisheye(coefficients) : camera.withDistortion(coefficients));
        return (source, _) -> Warp.undistort(source, lens);
    }

    static final class CameraConverter extends OptionValues.Converter<Camera> {
        @Override
        Camera parse(String text) {
            double[] n = OptionValues.numbers(text);
            return n.length == 4 ? Camera.of(n[0], 0, n[2], 0, n[1], n[3], 0, 0, 1) : Camera.of(n);
        }
    }
}
