package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.matrix.Matrix4x4Float;
import uk.ac.manchester.tornado.api.types.utils.VolumeOps;
import uk.ac.manchester.tornado.api.types.vectors.Float3;
import uk.ac.manchester.tornado.api.types.vectors.Short2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/**
 * Kernels in the shape of KFusion's compile as they are: they have nine arguments, take matrices and vectors, carry
 * vectors round loops, and call TornadoVM's {@link VolumeOps}.
 */
class KinectFusionTest {
    private static final int SIDE = 8;

    private static Float3 moved(Matrix4x4Float matrix, Float3 point) {
        return Float3.add(TornadoMath.rotate(matrix, point), matrix.column(3).asFloat3());
    }

    static void integrate(ImageFloat depths, Matrix4x4Float pose, Float3 extent, VolumeShort2 volume, float band) {
        for (@Parallel int y = 0; y < volume.Y(); y++) {
            for (@Parallel int x = 0; x < volume.X(); x++) {
                Float3 step = TornadoMath.rotate(pose, new Float3(0, 0, extent.getZ() / volume.Z()));
                Float3 point = moved(pose, new Float3(x, y, 0));
                for (int z = 0; z < volume.Z(); z++, point = Float3.add(point, step)) {
                    if (point.getX() >= depths.X()) {
                        continue;
                    }
                    float distance = depths.get((int) point.getX(), (int) point.getY()) - point.getZ();
                    int stored = (int) (16384 * TornadoMath.clamp(distance / band, -1f, 1f));
                    volume.set(x, y, z, new Short2((short) stored, (short)
                            (volume.get(x, y, z).getY() + 1)));
                }
            }
        }
    }

    static void rayCast(
            ImageFloat3 points,
            ImageFloat distances,
            VolumeShort2 volume,
            Float3 extent,
            Matrix4x4Float view,
            float near,
            float far,
            float longStep,
            float shortStep) {
        for (@Parallel int y = 0; y < points.Y(); y++) {
            for (@Parallel int x = 0; x < points.X(); x++) {
                Float3 point = moved(view, new Float3(x, y, near));
                float distance = 1;
                while (distance > 0 && point.getZ() < far) {
                    point = Float3.add(point, new Float3(0, 0, distance > 0.25f ? longStep : shortStep));
                    distance = VolumeOps.interp(volume, extent, point);
                }
                points.set(x, y, point);
                distances.set(x, y, distance);
            }
        }
    }

    /** Returns the volume, the points and the distances. Every number before the last scaling is a short binary fraction. */
    private static float[][] results(boolean stock) throws TornadoExecutionPlanException {
        ImageFloat depths = new ImageFloat(SIDE, SIDE);
        IntStream.range(0, depths.size()).forEach(i -> depths.set(i, 4.125f + i % 7 * 0.25f));
        Matrix4x4Float pose = new Matrix4x4Float();
        pose.identity();
        pose.set(0, 2, 0.125f);
        pose.set(0, 3, 0.5f);
        Float3 extent = new Float3(SIDE, SIDE, SIDE);
        VolumeShort2 volume = new VolumeShort2(SIDE, SIDE, SIDE);
        ImageFloat3 points = new ImageFloat3(5, 6);
        ImageFloat distances = new ImageFloat(5, 6);

        TextureTaskGraph graph = Rig.graph().transferToDevice(FIRST_EXECUTION, depths, pose, extent, volume);
        if (stock) {
            graph.task("integrate", KinectFusionTest::integrate, depths, pose, extent, volume, 2f)
                    .task(
                            "cast",
                            KinectFusionTest::rayCast,
                            points,
                            distances,
                            volume,
                            extent,
                            pose,
                            1f,
                            7f,
                            1f,
                            0.25f);
        } else {
            graph.textureTask("integrate", KinectFusionTest::integrate, depths, pose, extent, volume, 2f)
                    .textureTask(
                            "cast",
                            KinectFusionTest::rayCast,
                            points,
                            distances,
                            volume,
                            extent,
                            pose,
                            1f,
                            7f,
                            1f,
                            0.25f);
        }
        Rig.execute(graph.transferToHost(EVERY_EXECUTION, volume, points, distances));
        float[] voxels = new float[volume.size()];
        IntStream.range(0, voxels.length)
                .forEach(i -> voxels[i] = volume.getArray().get(i));
        return new float[][] {
            voxels, points.getArray().toHeapArray(), distances.getArray().toHeapArray()
        };
    }

    @Test
    void givesStockTornadosAnswers() throws TornadoExecutionPlanException {
        Rig.assumeTornado();
        float[][] ours = results(false);
        assertThat(ours).isDeepEqualTo(results(true));
        assertThat(ours[1][2]).as("the depth of the first hit").isBetween(4f, 6f);
        assertThat(ours[2][0]).as("the distance there").isNotPositive();
    }

    static void normals(VolumeShort2 volume, Float3 extent, ImageFloat3 out) {
        for (@Parallel int x = 0; x < out.X(); x++) {
            out.set(x, 0, Float3.normalise(VolumeOps.grad(volume, extent, new Float3(1.3f * x, 2.4f, 5.1f))));
        }
    }

    /** By default TornadoVM finds this method too long to inline, so Java's is the answer to compare with. */
    @Test
    void takesTornadosGradient() {
        Rig.assumeTornado();
        VolumeShort2 volume = new VolumeShort2(SIDE, SIDE, SIDE);
        Rig.scramble(volume.getSegment());
        ImageFloat3 out = new ImageFloat3(6, 1);
        Rig.graph()
                .textureTask("t", KinectFusionTest::normals, volume, new Float3(SIDE, SIDE, SIDE), out)
                .transferToHost(EVERY_EXECUTION, out)
                .verify()
                .requireExact();
        assertThat(Float3.length(out.get(3, 0))).isCloseTo(1, within(1e-6f));
    }
}
