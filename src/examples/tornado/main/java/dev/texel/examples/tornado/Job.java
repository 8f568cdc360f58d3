package dev.texel.examples.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.data.Data;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** Kernels that are annotated for TornadoVM and fetch through the texture unit, with their data. */
sealed interface Job
        permits CopyJob,
                SumJob,
                ReferenceJob,
                TileJob,
                TransposeBytesJob,
                CodecJob,
                RotateJob,
                TransposeJob,
                SliceJob,
                MultiplyJob,
                FusionJob,
                RayCastJob,
                ConvolveJob {
    String GRAPH = "job";

    /** Returns the objects of TornadoVM's that the tasks read. */
    List<Object> inputs();

    /** Returns the object of TornadoVM's that the last task writes. */
    Object output();

    /** Returns the output as one of Texel's images or buffers. */
    default Data result() {
        return Tex.image((ImageFloat) output());
    }

    /** Adds the tasks to a graph named {@link #GRAPH}. */
    TextureTaskGraph addTo(TextureTaskGraph graph);

    /** Returns the graph that sends the inputs once, runs the tasks and brings back the output. */
    default TextureTaskGraph graph() {
        TextureTaskGraph graph = new TextureTaskGraph(GRAPH).transferToDevice(FIRST_EXECUTION, inputs().toArray());
        return addTo(graph).transferToHost(EVERY_EXECUTION, output());
    }
}
