package dev.texel.ct.projector;

import dev.texel.ct.Scan.Beam;
import dev.texel.ct.geometry.Vec3;
import dev.texel.ct.projector.AffineMaps.Matrix3x4;
import dev.texel.data.Float4;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.kernel.Task;
import dev.texel.texture.Texture2D;
import java.util.Comparator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The kernel of back-projection. A thread has a run of voxels along z, and makes one fetch for each of them in each
 * view. A voxel's arithmetic does not depend on where its run starts, or how long that is.
 *
 * @param matrices from a voxel to {@link dev.texel.ct.geometry.Pose#homogeneous}
 * @param squared whether the weight is the square of the magnification, and not the magnification itself
 */
record VoxelKernel(AffineMaps matrices, Beam beam, Stance stance, boolean squared, Size volume, Size projections) {
    /** If the detector stands along z, a run falls on one column at one depth, and the compiler finds those once. */
    enum Stance {
        UPRIGHT,
        LEANING
    }

    /** The voxels of a thread. A GPU loads matrices through the cache that serves its fetches, so they should be many. */
    enum Run {
        ONE,
        SHORT,
        LONG;

        int length() {
            return this == ONE ? 1 : this == SHORT ? 4 : 16;
        }

        /** Returns the run that wastes the least on a slab, where a matrix costs as much as a fetch. */
        static Run forDepth(int depth) {
            return Stream.of(values())
                    .min(Comparator.comparingLong(run -> Math.ceilDiv(depth, run.length()) * (run.length() + 1L)))
                    .orElseThrow();
        }
    }

    static VoxelKernel of(Setup setup, boolean squared) {
        AffineMaps matrices = AffineMaps.of(setup.poses().stream()
                .<UnaryOperator<Vec3>>map(pose -> pose::homogeneous)
                .toList());
        boolean upright = IntStream.range(0, setup.poses().size())
                .mapToObj(matrices::get)
                .allMatch(matrix -> matrix.x().z() == 0 && matrix.z().z() == 0);
        return new VoxelKernel(
                matrices,
                setup.beam(),
                upright ? Stance.UPRIGHT : Stance.LEANING,
                squared,
                setup.volume(),
                setup.projections());
    }

    /**
     * Returns the task that adds a batch of the projections to a region of the volume.
     *
     * @param continues whether the sums hold those of earlier batches
     */
    Task add(Texture2D layers, Region batch, Image sums, Region region, boolean continues) {
        Run run = Run.forDepth(region.depth());
        float left = region.x() - (volume.width() - 1) / 2f;
        float top = region.y() - (volume.height() - 1) / 2f;
        float front = region.z() - (volume.depth() - 1) / 2f;
        float middleColumn = projections.width() / 2f;
        float middleRow = projections.height() / 2f;
        float firstRow = batch.y();
        return Patches.of(region.width(), region.height())
                .bySlices(Math.ceilDiv(region.depth(), run.length()), (x, y, number) -> {
                    int first = number * run.length();
                    float[] own = new float[run.length()];
                    float[] twin = new float[run.length()];
                    for (int i = 0; i < run.length(); i++) {
                        Float4 before =
                                continues ? sums.get4(x, y, Math.min(first + i, sums.depth() - 1)) : Float4.ZERO;
                        own[i] = before.x();
                        twin[i] = before.y();
                    }
                    float start = front + first;
                    for (int layer = 0; layer < batch.depth(); layer++) {
                        Matrix3x4 matrix = matrices.get(batch.z() + layer);
                        Float4 base = matrix.apply(left + x, top + y);
                        for (int i = 0; i < run.length(); i++) {
                            float z = start + i;
                            float u = stance == Stance.UPRIGHT
                                    ? base.x()
                                    : Math.fma(z, matrix.x().z(), base.x());
                            float v = Math.fma(z, matrix.y().z(), base.y());
                            float depth = stance == Stance.UPRIGHT
                                    ? base.z()
                                    : Math.fma(z, matrix.z().z(), base.z());
                            float scale = beam == Beam.PARALLEL ? 1 : reciprocal(depth);
                            float row = Math.fma(v, beam == Beam.CONE ? scale : 1, middleRow);
                            Float4 value =
                                    layers.layer(layer).sample4(Math.fma(u, scale, middleColumn), row - firstRow);
                            float weight = scale * (beam == Beam.CONE || squared ? scale : 1);
                            own[i] = Math.fma(weight, value.x(), own[i]);
                            twin[i] = Math.fma(weight, value.y(), twin[i]);
                        }
                    }
                    for (int i = 0; i < run.length(); i++) {
                        if (first + i < sums.depth()) {
                            sums.set(x, y, first + i, new Float4(own[i], twin[i], 0, 0));
                        }
                    }
                })
                .named("back-projection of views");
    }

    /**
     * Returns the reciprocal of a positive number to about an ulp, in six instructions with no branch. Negating its bits
     * negates its logarithm, nearly, which errs by 5%. One step cubes that error, and another squares it.
     */
    static float reciprocal(float x) {
        float rough = Float.intBitsToFloat(0x7EF311C7 - Float.floatToRawIntBits(x));
        float error = Math.fma(-x, rough, 1);
        float better = Math.fma(rough, Math.fma(error, error, error), rough);
        return Math.fma(better, Math.fma(-x, better, 1), better);
    }
}
