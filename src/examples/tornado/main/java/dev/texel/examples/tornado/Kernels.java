package dev.texel.examples.tornado;

import dev.texel.texture.Sampler;
import dev.texel.tornado.Tex;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.vectors.Float2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** Kernels annotated for TornadoVM, which fetch through the texture unit. */
final class Kernels {
    /** A power of two. A loop of this constant length is unrolled, so that a thread has that many loads in flight. */
    static final int RUN = 16;

    private Kernels() {}

    /** Copies an image through a sampler, moved by a fraction of a pixel. */
    static void copy(ImageFloat in, Sampler sampler, ImageFloat out, float shift) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                out.set(x, y, Tex.sample(in, sampler, x + 0.5f + shift, y + 0.5f + shift));
            }
        }
    }

    static void sum(ImageFloat a, ImageFloat b, ImageFloat c, Sampler sampler, ImageFloat out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                float u = x + 0.5f;
                float v = y + 0.5f;
                out.set(
                        x,
                        y,
                        Tex.sample(a, sampler, u, v) + Tex.sample(b, sampler, u, v) + Tex.sample(c, sampler, u, v));
            }
        }
    }

    /** Turns an image about its centre. */
    static void rotate(ImageFloat in, Sampler sampler, ImageFloat out, float cos, float sin) {
        float cx = 0.5f * in.X();
        float cy = 0.5f * in.Y();
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                float dx = x + 0.5f - cx;
                float dy = y + 0.5f - cy;
                out.set(x, y, Tex.sample(in, sampler, cx + cos * dx - sin * dy, cy + sin * dx + cos * dy));
            }
        }
    }

    static void transpose(KernelContext context, ImageFloat in, Sampler sampler, ImageFloat out) {
        int x = context.globalIdx;
        int y = context.globalIdy;
        out.set(x, y, Tex.sample(in, sampler, y + 0.5f, x + 0.5f));
    }

    /** Cuts a volume's first channel along the plane from its first corner to its last. */
    static void slice(VolumeShort2 volume, Sampler sampler, ImageFloat out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                float u = (x + 0.5f) * (1f / out.X());
                float v = (y + 0.5f) * (1f / out.Y());
                Float2 voxel = Tex.sample(volume, sampler, u * volume.X(), v * volume.Y(), 0.5f * (u + v) * volume.Z());
                out.set(x, y, voxel.getX());
            }
        }
    }

    /** Multiplies a matrix, stored column by column so that neighbouring rows are read together, by a vector. */
    static void multiply(FloatArray matrix, FloatArray vector, FloatArray out) {
        int columns = vector.getSize();
        for (@Parallel int row = 0; row < out.getSize(); row++) {
            float sum = 0;
            for (int first = 0; first < columns - (RUN - 1); first += RUN) {
                for (int i = 0; i < RUN; i++) {
                    sum += matrix.get((first + i) * out.getSize() + row) * Tex.fetch(vector, first + i);
                }
            }
            for (int column = columns - (columns & (RUN - 1)); column < columns; column++) {
                sum += matrix.get(column * out.getSize() + row) * Tex.fetch(vector, column);
            }
            out.set(row, sum);
        }
    }

    static void multiplyDoubles(DoubleArray matrix, DoubleArray vector, DoubleArray out) {
        int columns = vector.getSize();
        for (@Parallel int row = 0; row < out.getSize(); row++) {
            double sum = 0;
            for (int first = 0; first < columns - (RUN - 1); first += RUN) {
                for (int i = 0; i < RUN; i++) {
                    sum += matrix.get((first + i) * out.getSize() + row) * Tex.fetch(vector, first + i);
                }
            }
            for (int column = columns - (columns & (RUN - 1)); column < columns; column++) {
                sum += matrix.get(column * out.getSize() + row) * Tex.fetch(vector, column);
            }
            out.set(row, sum);
        }
    }
}
