package dev.texel.examples.tornado;

import dev.texel.texture.Sampler;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid2D;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** Swaps x and y, in a kernel that takes its indices from a {@link KernelContext}. */
record TransposeJob(ImageFloat in, ImageFloat output) implements Job {
    static TransposeJob of(ImageFloat picture) {
        return new TransposeJob(picture, new ImageFloat(picture.Y(), picture.X()));
    }

    static void transpose(KernelContext context, ImageFloat in, Sampler sampler, ImageFloat out) {
        int x = context.globalIdx;
        int y = context.globalIdy;
        out.set(x, y, Tex.sample(in, sampler, y + 0.5f, x + 0.5f));
    }

    @Override
    public List<Object> inputs() {
        return List.of(in);
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        return graph.textureTask("transpose", TransposeJob::transpose, new KernelContext(), in, Sampler.point(), output)
                .withGridScheduler(new GridScheduler(GRAPH + ".transpose", new WorkerGrid2D(output.X(), output.Y())));
    }
}
