package dev.texel.tornado;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.device.Filtering;
import dev.texel.texture.Sampler;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;

/** What the tests share: data, plans, and kernels. */
public final class Rig {
    static final Sampler POINT = Sampler.point();
    static final Sampler LINEAR = Sampler.linear();

    private Rig() {}

    /** Skips the test unless the {@code tornado} command started it. */
    public static void assumeTornado() {
        assumeTrue(isTornadoRunning(), "TornadoVM is not running: scripts/tornado-run test starts it");
    }

    static boolean isTornadoRunning() {
        return System.getProperty("tornado.load.api.implementation") != null;
    }

    static boolean isCuda() {
        return TornadoExecutionPlan.DEFAULT_DEVICE.getTornadoVMBackend() == TornadoVMBackendType.CUDA;
    }

    static boolean isOpenCl() {
        return TornadoExecutionPlan.DEFAULT_DEVICE.getTornadoVMBackend() == TornadoVMBackendType.OPENCL;
    }

    /** Tells whether the device's own filter is the one that the model describes. */
    public static boolean isHopper() {
        return TornadoExecutionPlan.DEFAULT_DEVICE
                .getPhysicalDevice()
                .getDeviceName()
                .matches(".*H[12]00.*");
    }

    /** Starts a graph whose texture tasks must give the model's bits: through the texture unit, where that can. */
    static TextureTaskGraph graph() {
        return new TextureTaskGraph("s")
                .withFiltering(isTornadoRunning() && isHopper() ? Filtering.NATIVE : Filtering.EXACT);
    }

    /** Fills with small whole numbers, on which TornadoVM's arithmetic is exact too. */
    static FloatArray fill(FloatArray array, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < array.getSize(); i++) {
            array.set(i, random.nextInt(1000));
        }
        return array;
    }

    static ImageFloat image(long seed) {
        ImageFloat image = new ImageFloat(40, 24);
        fill(image.getArray(), seed);
        return image;
    }

    static void scramble(MemorySegment bytes) {
        byte[] noise = new byte[(int) bytes.byteSize()];
        new SplittableRandom(noise.length).nextBytes(noise);
        bytes.copyFrom(MemorySegment.ofArray(noise));
    }

    static float[] pixels(ImageFloat image) {
        return image.getArray().toHeapArray();
    }

    static void execute(TextureTaskGraph graph) throws TornadoExecutionPlanException {
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
    }

    static void twice(ImageFloat in, ImageFloat out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                out.set(x, y, 2 * in.get(x, y));
            }
        }
    }

    static void increment(ImageFloat image) {
        for (@Parallel int y = 0; y < image.Y(); y++) {
            for (@Parallel int x = 0; x < image.X(); x++) {
                image.set(x, y, image.get(x, y) + 1);
            }
        }
    }

    static void shift(ImageFloat in, Sampler sampler, ImageFloat out, float dx) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                out.set(x, y, Tex.sample(in, sampler, x + 0.5f + dx, y + 0.5f));
            }
        }
    }

    static void reverse(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, Tex.fetch(in, in.getSize() - 1 - i));
        }
    }

    static void mirror(ImageFloat3 in, ImageFloat3 out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                out.set(x, y, Tex.sample(in, POINT, in.X() - x - 0.5f, y + 0.5f));
            }
        }
    }

    static void number(KernelContext context, IntArray out) {
        int row = context.globalIdz * context.globalGroupSizeY + context.globalIdy;
        out.set(
                row * context.globalGroupSizeX + context.globalIdx,
                100 * context.globalIdz + 10 * context.globalIdy + context.globalIdx);
    }
}
