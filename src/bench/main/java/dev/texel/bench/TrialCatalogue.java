package dev.texel.bench;

import static dev.texel.bench.TrialEntry.Setting.ALL_CORES;
import static dev.texel.bench.TrialEntry.Setting.ALL_CORES_AVX2;
import static dev.texel.bench.TrialEntry.Setting.GPU;
import static dev.texel.bench.TrialEntry.Setting.GPU_FROM_COLD;
import static dev.texel.bench.TrialEntry.Setting.GPU_HOST;
import static dev.texel.bench.TrialEntry.Setting.ONE_CORE;
import static dev.texel.bench.TrialEntry.Setting.ONE_CORE_AVX2;
import static dev.texel.bench.TrialEntry.Setting.OPENCL;

import dev.texel.bench.ImageTrials.Reading;
import dev.texel.data.Format;
import dev.texel.device.Device;
import dev.texel.ops.VectorAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.opencv.core.Core;

/** Every benchmark that runs in Java. */
final class TrialCatalogue {
    private static final int ROWS = 1 << 22;

    private final List<TrialEntry> entries = new ArrayList<>();

    private TrialCatalogue() {}

    static List<TrialEntry> entries() {
        TrialCatalogue catalogue = new TrialCatalogue();
        catalogue.addGpuWorks();
        catalogue.addOpenClWorks();
        catalogue.addUserKernels();
        catalogue.addOperations();
        catalogue.addProjectors();
        catalogue.addCpuWorks();
        catalogue.addMedians();
        return catalogue.entries;
    }

    private void addGpuWorks() {
        addImages("rotate-f32-8192", trials -> trials.rotate(Format.FLOAT, 8192));
        addImages("rotate-rgba8-8192", trials -> trials.rotate(Format.RGBA8, 8192));
        addImages("rotate-grey8-16384", trials -> trials.rotate(Format.GREY8, 16384));
        addImages("rotate-cubic-f32-8192", trials -> trials.rotateCubic(8192));
        addImages("resize-rgba8-8192", trials -> trials.resize(8192));
        addImages("remap-rgba8-8192", trials -> trials.remap(8192));
        addImages("transpose-grey8-16384", trials -> trials.transpose(16384));
        addImages("affine-f32-512", trials -> trials.reslice(512));
        addImages("backproject-2048", trials -> trials.backProject(2048));
        addProducts("sparse-even-f64", (trials, access) -> trials.product(SampleMatrices.even(ROWS), access));
        addProducts("sparse-power-law-f64", (trials, access) -> trials.product(SampleMatrices.powerLaw(ROWS), access));
        addProducts("dense-f64-16384", (trials, access) -> trials.denseProduct(16384, access));
        add("cg-iteration-4m", "texel", GPU, device -> new AlgebraTrials(device).iteration(2048));
        add("launch", "texel", GPU_HOST, device -> new HostTrials(device).launch());
        add("upload-256mib", "texel", GPU, device -> new HostTrials(device).upload());
        add("download-256mib", "texel", GPU, device -> new HostTrials(device).download());
    }

    private void addOpenClWorks() {
        add("rotate-f32-8192", "texel-opencl", OPENCL, device -> rotation(device, Format.FLOAT, 8192));
        add("rotate-rgba8-8192", "texel-opencl", OPENCL, device -> rotation(device, Format.RGBA8, 8192));
        add("rotate-grey8-16384", "texel-opencl", OPENCL, device -> rotation(device, Format.GREY8, 16384));
        add("op-rotate-u16", "texel-opencl", OPENCL, device -> rotation(device, Format.GREY16, 8192));
    }

    private void addUserKernels() {
        addKernel("kernel-histogram", UserKernels::histogram);
        addKernel("kernel-sum", UserKernels::sum);
        addKernel("kernel-separable", UserKernels::separable);
        addKernel("kernel-bilateral", UserKernels::bilateral);
        addKernel("kernel-ping-pong", UserKernels::pingPong);
        addKernel("kernel-ray-cast", UserKernels::rayCast);
        addKernel("kernel-cone-back", UserKernels::coneBackProjection);
        addKernel("forward-trilinear", UserKernels::coneForwardProjection);
        addKernel("forward-joseph", UserKernels::josephForwardProjection);
    }

    private void addOperations() {
        new OperationTrials(8192).byWork().forEach((work, trial) -> add(work, "texel", GPU, trial));
    }

    private void addProjectors() {
        add("ct-back-circle", "texel", GPU_FROM_COLD, CtTrials.CIRCLE::back);
        add("ct-back-helix", "texel", GPU_FROM_COLD, CtTrials.HELIX::back);
        add("ct-fdk-circle", "texel", GPU_FROM_COLD, CtTrials.CIRCLE::reconstruct);
        add("ct-forward-circle", "texel", GPU_FROM_COLD, CtTrials.CIRCLE::forward);
        add("ct-forward-helix", "texel", GPU_FROM_COLD, CtTrials.HELIX::forward);
    }

    private void addKernel(String work, BiFunction<Device, Integer, Trial> trial) {
        add(work, "texel", GPU_FROM_COLD, device -> trial.apply(device, 512));
    }

    private void addCpuWorks() {
        addRotations("rotate-f32-4096", ALL_CORES, Format.FLOAT, 4096);
        addRotations("rotate-rgba8-4096", ALL_CORES, Format.RGBA8, 4096);
        addRotations("rotate-f32-4096-one-thread", ONE_CORE, Format.FLOAT, 4096);
        addRotations("rotate-rgba8-4096-one-thread", ONE_CORE, Format.RGBA8, 4096);
        if (List.of("amd64", "x86_64").contains(System.getProperty("os.arch"))) {
            addRotations("rotate-f32-avx2", ALL_CORES_AVX2, Format.FLOAT, 4096);
            addRotations("rotate-rgba8-avx2", ALL_CORES_AVX2, Format.RGBA8, 4096);
            addRotations("rotate-f32-avx2-one-thread", ONE_CORE_AVX2, Format.FLOAT, 4096);
            addRotations("rotate-rgba8-avx2-one-thread", ONE_CORE_AVX2, Format.RGBA8, 4096);
        }
        add("rotate-f32-12953", "texel-cpu", ALL_CORES, device -> rotation(device, Format.FLOAT, 12_953));
        add(
                "sparse-f64-one-thread",
                "texel-cpu",
                ONE_CORE,
                device -> new AlgebraTrials(device).product(SampleMatrices.even(ROWS / 4), VectorAccess.LOADS));
        add("sparse-f64-one-thread", "ejml", ONE_CORE, _ -> JavaPeers.multiplyWithEjml(SampleMatrices.even(ROWS / 4)));
    }

    /** The peer is {@code reference}, which always uses all cores. It goes when the trial's JVM does. */
    private void addMedians() {
        for (Medians median : Medians.values()) {
            add(median.work(), "texel-cpu", ALL_CORES, median::on);
            add(median.work(), "reference", ALL_CORES, _ -> median.on(Device.open("reference")));
        }
    }

    private void addImages(String work, Function<ImageTrials, Trial> trial) {
        add(work, "texel", GPU, device -> trial.apply(new ImageTrials(device, Reading.TEXTURES)));
        add(work, "texel-loads", GPU, device -> trial.apply(new ImageTrials(device, Reading.LOADS)));
    }

    private void addProducts(String work, BiFunction<AlgebraTrials, VectorAccess, Trial> trial) {
        add(work, "texel", GPU, device -> trial.apply(new AlgebraTrials(device), VectorAccess.TEXTURE));
        add(work, "texel-loads", GPU, device -> trial.apply(new AlgebraTrials(device), VectorAccess.LOADS));
    }

    private void addRotations(String work, TrialEntry.Setting setting, Format format, int side) {
        add(work, "texel-cpu", setting, device -> rotation(device, format, side));
        if (JavaPeers.hasOpenCv()) {
            add(work, "opencv-" + Core.VERSION, setting, _ -> JavaPeers.rotateWithOpenCv(format, side));
        }
        add(work, "boofcv", setting, _ -> JavaPeers.rotateWithBoofCv(format, side));
    }

    private static Trial rotation(Device device, Format format, int side) {
        return new ImageTrials(device, Reading.TEXTURES).rotate(format, side);
    }

    private void add(String work, String implementation, TrialEntry.Setting setting, Function<Device, Trial> prepare) {
        entries.add(new TrialEntry(work, implementation, setting, prepare));
    }
}
