package dev.texel.examples.tornado;

import dev.texel.texture.Sampler;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid2D;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/**
 * Enlarges a picture and smooths it with a 5 x 5 binomial kernel. A work-group fetches its tile of the enlarged picture
 * once, into local memory, and convolves that along the rows and then down the columns.
 */
record ConvolveJob(ImageFloat in, ImageFloat output) implements Job {
    /** The width of an output pixel in the input. */
    static final float SCALE = 0.8f;

    static final int RADIUS = 2;
    static final int TILE = 32;
    static final int PADDED = TILE + 2 * RADIUS;

    /** A group is as wide as its tile and this high, so each of its items makes several rows. */
    static final int GROUP_HEIGHT = 8;

    static final int ITEMS = TILE * GROUP_HEIGHT;

    private static final Sampler LINEAR = Sampler.linear();

    static ConvolveJob of(ImageFloat picture) {
        return new ConvolveJob(picture, Pictures.like(picture));
    }

    static void convolve(KernelContext context, ImageFloat in, ImageFloat out) {
        float[] tile = context.allocateFloatLocalArray(PADDED * PADDED);
        float[] rows = context.allocateFloatLocalArray(PADDED * TILE);
        int column = context.localIdx;
        int firstRow = context.localIdy;
        int left = context.groupIdx * TILE;
        int top = context.groupIdy * TILE;

        for (int pass = 0; pass < PADDED * PADDED; pass += ITEMS) {
            int i = pass + firstRow * TILE + column;
            if (i < PADDED * PADDED) {
                float x = left - RADIUS + i % PADDED + 0.5f;
                float y = top - RADIUS + i / PADDED + 0.5f;
                tile[i] = Tex.sample(in, LINEAR, SCALE * x, SCALE * y);
            }
        }
        context.localBarrier();

        for (int pass = 0; pass < PADDED; pass += GROUP_HEIGHT) {
            int row = pass + firstRow;
            if (row < PADDED) {
                rows[row * TILE + column] = smooth(tile, row * PADDED + column, 1);
            }
        }
        context.localBarrier();

        for (int pass = 0; pass < TILE; pass += GROUP_HEIGHT) {
            int row = pass + firstRow;
            if (left + column < out.X() && top + row < out.Y()) {
                out.set(left + column, top + row, smooth(rows, row * TILE + column, TILE));
            }
        }
    }

    /** Weighs five numbers, from one index on, by 1, 4, 6, 4 and 1 sixteenths. */
    private static float smooth(float[] numbers, int first, int stride) {
        float outer = numbers[first] + numbers[first + 4 * stride];
        float inner = numbers[first + stride] + numbers[first + 3 * stride];
        return 0.0625f * outer + 0.25f * inner + 0.375f * numbers[first + 2 * stride];
    }

    /** Returns a grid with one group for each tile. */
    WorkerGrid grid() {
        WorkerGrid grid =
                new WorkerGrid2D(Math.ceilDiv(output.X(), TILE) * TILE, Math.ceilDiv(output.Y(), TILE) * GROUP_HEIGHT);
        grid.setLocalWork(TILE, GROUP_HEIGHT, 1);
        return grid;
    }

    @Override
    public List<Object> inputs() {
        return List.of(in);
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        return graph.textureTask("convolve", ConvolveJob::convolve, new KernelContext(), in, output)
                .withGridScheduler(new GridScheduler(GRAPH + ".convolve", grid()));
    }
}
