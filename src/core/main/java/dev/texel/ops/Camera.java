package dev.texel.ops;

import dev.texel.ops.warp.InverseMap;
import dev.texel.ops.warp.LensDistortion;
import dev.texel.ops.warp.ProjectiveMatrix;
import java.util.Arrays;
import java.util.List;

/**
 * A calibrated camera in OpenCV's model: a pinhole, and the distortion of its lens.
 *
 * {@snippet :
 * Camera camera = Camera.of(500, 0, 320, 0, 500, 240, 0, 0, 1).withDistortion(-0.3, 0.1, 0, 0);
 * Warp straightened = Warp.undistort(Image.of(Format.RGB8, 640, 480), camera);
 * }
 */
public final class Camera {
    private static final List<Integer> COEFFICIENT_COUNTS = List.of(4, 5, 8, 12, 14);

    private final ProjectiveMatrix toPixels;
    private final ProjectiveMatrix toRays;
    private final InverseMap inverseMap;

    private Camera(ProjectiveMatrix toPixels, ProjectiveMatrix toRays, InverseMap inverseMap) {
        this.toPixels = toPixels;
        this.toRays = toRays;
        this.inverseMap = inverseMap;
    }

    /** Returns a camera with no distortion, from its 3 × 3 matrix: {@code fx, skew, cx, 0, fy, cy, 0, 0, 1}. */
    public static Camera of(double... matrix) {
        double[] m = Transform.finiteCopy("camera matrix", matrix);
        if (m.length != 9 || m[0] * m[4] == 0 || m[3] != 0 || m[6] != 0 || m[7] != 0 || m[8] != 1) {
            throw new IllegalArgumentException(
                    "a camera matrix is the 9 numbers fx, skew, cx, 0, fy, cy, 0, 0, 1, with fx and fy not 0; this one is "
                            + Arrays.toString(m));
        }
        ProjectiveMatrix toPixels = ProjectiveMatrix.ofPlane(m);
        return new Camera(toPixels, toPixels.inverse().orElseThrow(), ProjectiveMatrix.IDENTITY);
    }

    /**
     * Returns this camera with a lens: the first 4, 5, 8, 12 or 14 of {@code k1, k2, p1, p2, k3, k4, k5, k6, s1, s2,
     * s3, s4, τx, τy}.
     */
    public Camera withDistortion(double... coefficients) {
        if (!COEFFICIENT_COUNTS.contains(coefficients.length)) {
            throw new IllegalArgumentException(
                    "there are 4, 5, 8, 12 or 14 distortion coefficients (k1, k2, p1, p2, k3 and so on), not "
                            + coefficients.length);
        }
        double[] all = Arrays.copyOf(
                Transform.finiteCopy("distortion coefficients", coefficients), COEFFICIENT_COUNTS.getLast());
        return new Camera(toPixels, toRays, LensDistortion.of(toRays, toPixels, all));
    }

    /** Returns this camera with a fisheye lens: the {@code k1, k2, k3, k4} of OpenCV's {@code fisheye} module. */
    public Camera withFisheye(double... coefficients) {
        if (coefficients.length != 4) {
            throw new IllegalArgumentException("a fisheye has 4 coefficients (k1 to k4), not " + coefficients.length);
        }
        double[] all = Transform.finiteCopy("distortion coefficients", coefficients);
        return new Camera(toPixels, toRays, LensDistortion.ofFisheye(toRays, toPixels, all));
    }

    InverseMap inverseMap() {
        return inverseMap;
    }
}
