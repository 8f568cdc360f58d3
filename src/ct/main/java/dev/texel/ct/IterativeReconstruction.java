package dev.texel.ct;

import com.sun.management.OperatingSystemMXBean;
import dev.texel.ct.geometry.Basis;
import dev.texel.ct.geometry.VoxelGrid;
import dev.texel.ct.iterative.Cgls;
import dev.texel.ct.iterative.Iteration;
import dev.texel.ct.iterative.Sirt;
import dev.texel.ct.iterative.Workspace;
import dev.texel.ct.prepare.Pages;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * SIRT or CGLS, for any scan. It is an immutable description. The iteration stays on one device, and every device takes
 * the same steps to the same bits. Each step costs a forward projection and a back-projection.
 *
 * {@snippet :
 * Scan scan = Scan.parallel(Size.of(64, 8), 1, Scan.evenAngles(30, 180));
 * Image lineIntegrals = Image.of(scan.projections());
 * try (Device device = Device.best()) {
 *     var sirt = IterativeReconstruction.sirt(Projector.of(scan, scan.volume()), 0).withIterations(50);
 *     Image volume = sirt.reconstruct(lineIntegrals, device).volume();
 * }
 * }
 */
public final class IterativeReconstruction {
    private final String name;
    private final Projector projector;
    private final Function<Workspace, Iteration> method;
    private final int iterations;

    /**
     * What an iteration came to.
     *
     * {@snippet :
     * var result = new IterativeReconstruction.Result(Image.of(Format.FLOAT, 8, 8, 8), List.of(0.4, 0.1));
     * double last = result.residuals().getLast();
     * }
     *
     * @param volume attenuation per unit of the scan's length, with a frame for each of the input's
     * @param residuals |b − Ax| / |b| after each step, over all frames; 0 if b is zero
     */
    public record Result(Image volume, List<Double> residuals) {}

    private IterativeReconstruction(
            String name, Projector projector, Function<Workspace, Iteration> method, int iterations) {
        this.name = name;
        this.projector = projector;
        this.method = method;
        this.iterations = iterations;
    }

    /**
     * Returns 100 steps of SIRT.
     *
     * @param lowerBound the least value of a voxel: usually 0, or negative infinity for none
     */
    public static IterativeReconstruction sirt(Projector projector, double lowerBound) {
        if (!((float) lowerBound < Float.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException("the lower bound cannot be " + lowerBound);
        }
        Basis steps = VoxelGrid.of(projector.volume(), projector.scan()).steps();
        double voxel = Math.min(
                steps.a().length(), Math.min(steps.b().length(), steps.c().length()));
        return new IterativeReconstruction(
                "SIRT", projector, space -> Sirt.in(space, (float) lowerBound, (float) voxel), 100);
    }

    /** Returns 20 steps of CGLS. It needs fewer than SIRT, but takes no bound, and fits the noise if it goes on. */
    public static IterativeReconstruction cgls(Projector projector) {
        return new IterativeReconstruction("CGLS", projector, Cgls::in, 20);
    }

    /** Returns this method with another number of steps. */
    public IterativeReconstruction withIterations(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("there must be at least 1 iteration, not " + count);
        }
        return new IterativeReconstruction(name, projector, method, count);
    }

    /** Returns the number of steps. */
    public int iterations() {
        return iterations;
    }

    /** Returns the most memory that the iteration takes on a device, in bytes. */
    public long workingBytes() {
        try (Workspace space = new Workspace(projector)) {
            var _ = method.apply(space);
            return space.bytes();
        }
    }

    /** Iterates as {@link #reconstruct(Source, ChunkExecutor)} does, with all of the device's memory as the budget. */
    public Result reconstruct(Source lineIntegrals, Device device) {
        long memory = device.limits().memoryBytes() < Long.MAX_VALUE
                ? Long.MAX_VALUE
                : ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                        .getTotalMemorySize();
        return reconstruct(lineIntegrals, ChunkExecutor.on(device), memory);
    }

    /**
     * Iterates from a volume of zeros, on an executor's first device, and tells its listener of each step. Where a line
     * integral is not finite, its neighbours stand in.
     *
     * @throws DeviceException if the iteration does not fit the budget or the device; it says how much is needed
     * @throws dev.texel.kernel.KernelException if this thread is interrupted, whose interrupt status then stays set
     */
    public Result reconstruct(Source lineIntegrals, ChunkExecutor executor) {
        return reconstruct(lineIntegrals, executor, executor.memory());
    }

    @Override
    public String toString() {
        return name;
    }

    private Result reconstruct(Source lineIntegrals, ChunkExecutor executor, long budget) {
        Operation pages = Pages.of(lineIntegrals, projector.scan());
        try (Workspace space = new Workspace(projector)) {
            Iteration iteration = method.apply(space);
            long room = Math.min(budget, executor.limits().memoryBytes());
            if (space.bytes() > room) {
                String limit = room == budget ? "the memory budget is" : "the device has";
                throw new DeviceException(tooLarge(space, "%s %,d MiB".formatted(limit, room >> 20)));
            }
            Image volume = Image.of(Projector.withFramesOf(lineIntegrals, projector.volume()));
            try {
                return new Result(volume, iterate(pages, volume, iteration, space, executor));
            } catch (DeviceMemoryException full) {
                volume.close();
                throw new DeviceException(tooLarge(space, "not that much is free"), full);
            } catch (RuntimeException | Error e) {
                volume.close();
                throw e;
            }
        }
    }

    private List<Double> iterate(
            Operation pages, Image volume, Iteration iteration, Workspace space, ChunkExecutor executor) {
        int frames = pages.header().frames();
        Region views = Region.of(pages.header().size());
        double measured = 0;
        double[] squares = new double[iterations];
        for (int frame = 0; frame < frames; frame++) {
            executor.withProgress(_ -> {}).run(Operation.ofPart(pages, frame, views), iteration.measured());
            executor.run(iteration.start());
            measured += space.squaredResidual();
            for (int step = 0; step < iterations; step++) {
                executor.run(iteration.step());
                squares[step] += space.squaredResidual();
                executor.progress().accept((frame + (step + 1.0) / iterations) / frames);
            }
            volume.write(frame, Region.of(projector.volume().size()), iteration.estimate());
        }
        double whole = measured;
        return Arrays.stream(squares)
                .mapToObj(left -> whole > 0 ? Math.sqrt(left / whole) : 0)
                .toList();
    }

    private String tooLarge(Workspace space, String limit) {
        return "%s needs %,d MiB at once, but %s: use more memory, a smaller volume, or filtered back-projection, which streams"
                .formatted(name, Math.ceilDiv(space.bytes(), 1 << 20), limit);
    }
}
