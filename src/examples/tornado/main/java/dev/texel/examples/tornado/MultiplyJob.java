package dev.texel.examples.tornado;

import dev.texel.data.Data;
import dev.texel.data.Floats;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** Multiplies a matrix, stored column by column so that neighbouring rows are read together, by a fetched vector. */
record MultiplyJob(FloatArray matrix, FloatArray vector, FloatArray output) implements Job {
    /** A power of two. A loop of this constant length is unrolled, so that a thread has that many loads in flight. */
    static final int RUN = 16;

    static MultiplyJob of(ImageFloat picture) {
        return new MultiplyJob(picture.getArray(), vectorFor(picture).getArray(), new FloatArray(picture.X()));
    }

    /** Returns a number for each of the picture's rows, which are the matrix's columns. */
    static ImageFloat vectorFor(ImageFloat picture) {
        return Pictures.rings(picture.Y(), 1, 2);
    }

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

    @Override
    public Data result() {
        return Floats.wrap(output.getSegment());
    }

    @Override
    public List<Object> inputs() {
        return List.of(matrix, vector);
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        return graph.textureTask("multiply", MultiplyJob::multiply, matrix, vector, output);
    }
}
