package dev.texel.ct;

import static dev.texel.ct.Scans.relativeError;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.ct.IterativeReconstruction.Result;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.kernel.KernelException;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.ValueRange;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IterativeReconstructionTest {
    private final Device cpu = TestDevices.shared("cpu");
    private final Spheres spheres = Spheres.within(Scans.RADIUS);
    private final Projector small = Scans.TILTED.projector(4, 6);

    private static List<IterativeReconstruction> methods(Projector projector) {
        return List.of(
                IterativeReconstruction.sirt(projector, 0).withIterations(30),
                IterativeReconstruction.cgls(projector).withIterations(10));
    }

    static List<Scans> kinds() {
        return Boolean.getBoolean("texel.thorough") ? List.of(Scans.TILTED, Scans.HELIX) : List.of(Scans.TILTED);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void residualsFallAndTheVolumeIsFound(Scans kind) {
        Projector projector = kind.projector(10, 14);
        Image truth = spheres.voxels(projector.scan(), projector.volume());
        Image measured = projector.forward(truth).run(cpu);
        for (IterativeReconstruction method : methods(projector)) {
            Result result = method.reconstruct(measured, cpu);
            double last = result.residuals().getLast();
            assertThat(result.residuals())
                    .as("%s", method)
                    .hasSize(method.iterations())
                    .doesNotHaveDuplicates()
                    .isSortedAccordingTo(Comparator.reverseOrder());
            assertThat(last).as("%s", method).isLessThan(0.1);
            assertThat(relativeError(projector.forward(result.volume()).run(cpu), measured))
                    .isCloseTo(last, within(1e-5));
            assertThat(relativeError(result.volume(), truth)).as("%s", method).isLessThan(0.25);
        }
    }

    /** The rows lie between the slices, so that the first and the last slice meet half as many rays as the others. */
    @Test
    void cglsGivesVoxelsThatFewRaysMeetTheirValue() {
        Scan scan = Scan.parallel(Size.of(4, 2), 1, Scan.evenAngles(2, 180));
        Image views = Image.of(scan.projections());
        IntStream.range(0, 16).forEach(i -> views.set(i % 4, i / 4 % 2, i / 8, 4f));

        Image volume = IterativeReconstruction.cgls(Projector.of(scan, scan.volume(Size.of(4, 4, 3), 1)))
                .withIterations(3)
                .reconstruct(views, cpu)
                .volume();

        assertThat(new float[] {volume.get(1, 1, 0), volume.get(1, 1, 1)})
                .containsExactly(new float[] {1, 1}, within(1e-5f));
    }

    @Test
    void cglsDoesNotDivergeOnNoiseAndSirtKeepsItsBound() {
        Image noise = noise(Format.FLOAT, small.scan().projections().size());
        List<Double> residuals = IterativeReconstruction.cgls(small)
                .withIterations(60)
                .reconstruct(noise, cpu)
                .residuals();
        for (int step = 1; step < residuals.size(); step++) {
            assertThat(residuals.get(step)).isLessThan(residuals.get(step - 1) * (1 + 1e-6));
        }
        Image bounded = IterativeReconstruction.sirt(small, -0.0078125)
                .withIterations(5)
                .reconstruct(noise, cpu)
                .volume();
        assertThat(ValueRange.of(bounded, ChunkExecutor.on(cpu)).getFirst().min())
                .isEqualTo(-0.0078125);
    }

    @OnEveryDevice(except = "reference")
    void everyStepVerifies(Device device) {
        assumeTrue(
                device.name().equals("cpu") || TestDevices.isThorough(device),
                "OpenCL compiles slowly: set texel.thorough");
        Projector projector = small;
        Image measured = spheres.projections(projector.scan());
        ChunkExecutor verifying =
                ChunkExecutor.on(device::limits, graph -> device.verify(graph).requireIdentical());
        for (IterativeReconstruction method : methods(projector)) {
            Result here = method.withIterations(2).reconstruct(measured, verifying);
            Result onCpu = method.withIterations(2).reconstruct(measured, cpu);
            assertSameBits(here.volume(), onCpu.volume(), method);
            assertThat(here.residuals()).isEqualTo(onCpu.residuals());
        }
    }

    @Test
    void eachFrameStartsAfreshAndZerosStayZeros() {
        Image measured = spheres.projections(small.scan());
        Image series = Image.of(measured.header().withLength(Dimension.TIME, 3));
        series.paste(measured, 0, 0, 0);
        series.paste(measured, 0, 0, 2 * measured.depth());
        for (IterativeReconstruction method : methods(small)) {
            Image one = method.reconstruct(measured, cpu).volume();
            Image all = method.reconstruct(series, cpu).volume();
            assertSameBits(all.crop(0, 0, one.depth(), one.size()), Image.like(one), method);
            assertSameBits(all.crop(0, 0, 2 * one.depth(), one.size()), one, method);
        }
    }

    @Test
    void reportsProgressAndStopsWhenInterrupted() {
        List<Double> progress = new ArrayList<>();
        ChunkExecutor executor = ChunkExecutor.on(cpu).withProgress(done -> {
            progress.add(done);
            if (done == 0.5) {
                Thread.currentThread().interrupt();
            }
        });
        assertThatExceptionOfType(KernelException.class)
                .isThrownBy(() -> IterativeReconstruction.cgls(small)
                        .withIterations(4)
                        .reconstruct(Image.of(small.scan().projections()), executor));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(progress).containsExactly(0.25, 0.5);
    }

    @Test
    void saysHowMuchMemoryItNeeds() {
        Scan scan = Scan.parallel(Size.of(4096, 4096), 1, Scan.evenAngles(64, 180));
        IterativeReconstruction cgls = IterativeReconstruction.cgls(Projector.of(scan, scan.volume()));
        assertThat(cgls.workingBytes()).isBetween(6L << 38, 7L << 38); // four volumes, and sums of two channels
        assertThatExceptionOfType(DeviceException.class)
                .isThrownBy(() -> cgls.reconstruct(
                        Image.of(scan.projections()), ChunkExecutor.on(cpu).withMemory(1L << 30)))
                .withMessageStartingWith("CGLS needs %,d MiB at once, but the memory budget is %,d MiB"
                        .formatted(Math.ceilDiv(cgls.workingBytes(), 1 << 20), 1024));
    }
}
