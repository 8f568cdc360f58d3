package dev.texel.compiler.random;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.random.Props.Both;
import dev.texel.compiler.random.Props.Subject;
import dev.texel.compiler.random.Props.World;
import dev.texel.data.Longs;
import dev.texel.device.Device;
import dev.texel.device.cpu.Interpreter;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.Javac;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compares random kernels with their own bytecode. They have the {@code texel.kernels} seeds from {@code texel.seed}
 * on, so processes whose first seeds are that far apart share no kernel.
 */
class RandomKernelsTest {
    private static final long FIRST = Long.getLong("texel.seed", 0);
    private static final int COUNT = Integer.getInteger("texel.kernels", 200);
    private static final List<Long> SEEDS =
            LongStream.range(FIRST, FIRST + COUNT).boxed().toList();

    /** PoCL and the JIT take a minute to build them all, so unless asked for more they get the first of them. */
    private static final int QUICK_COUNT = Integer.getInteger("texel.kernels", 24);

    /** An odd count, which leaves a part of a vector or a tile over. */
    private static final int INDICES = Props.LENGTH - 3;

    /** Most of the time that PoCL takes to build a small program does not depend on its size. */
    private static final int KERNELS_IN_AN_OPENCL_PROGRAM = 8;

    @AutoClose
    private static URLClassLoader classes;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        classes = Javac.load(
                SEEDS.stream()
                        .collect(toMap(seed -> KernelGenerator.className(seed) + ".java", KernelGenerator::source)),
                folder);
    }

    @OnEveryDevice(except = {"reference", "cpu"})
    void haveTheBitsOfTheJvm(Device shared) {
        try (Device device = TestDevices.open(shared.name())) {
            List<Long> seeds = TestDevices.isThorough(device) ? SEEDS : SEEDS.subList(0, QUICK_COUNT);
            compareAll(device, seeds, device.name().startsWith("opencl") ? KERNELS_IN_AN_OPENCL_PROGRAM : 1);
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "texel.thorough", matches = "true", disabledReason = "slow: set texel.thorough")
    void haveTheBitsOfTheJvmWhereOpenClEmulatesArithmetic() {
        try (Device device = TestDevices.openLeastOpenCl()) {
            compareAll(device, SEEDS, KERNELS_IN_AN_OPENCL_PROGRAM);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"scalar", "vector"})
    void haveTheBitsOfTheJvmOnTheCpu(String form) {
        try (Device device = TestDevices.openCpu(form)) {
            compareAll(device, TestDevices.isThorough(device) ? SEEDS : SEEDS.subList(0, QUICK_COUNT), 1);
        }
    }

    /** Only a GPU runs tiles and private bins, so here they are interpreted. That is slow, so a quarter are tried. */
    @Test
    void haveTheBitsOfTheJvmInTiles() {
        for (long seed : SEEDS.subList(0, Math.ceilDiv(COUNT, 4))) {
            Tile tile = new Tile(2 << (seed & 1), 1);
            assertThat(outcome(seed, task -> Interpreter.runPrivatized(task, tile, new Tile(2, 1))))
                    .as("-Dtexel.seed=%d -Dtexel.kernels=1", seed)
                    .isEqualTo(outcome(seed, TestDevices.shared("reference")::run));
        }
    }

    /** Returns all that a kernel can write. */
    private static Object[] outcome(long seed, Consumer<Task> runner) {
        Subject kernel = Javac.make(classes, KernelGenerator.className(seed), Subject.class);
        World world = new World();
        Longs hashes = Longs.allocate(INDICES);
        runner.accept(Task.fill(hashes, i -> kernel.at(world, i)));
        return new Object[] {hashes.toArray(), world.notes.toArray(), world.counts.toArray(), world.sums.toArray()};
    }

    private static void compareAll(Device device, List<Long> seeds, int together) {
        List<Long> failed = new ArrayList<>();
        List<AssertionError> faults = new ArrayList<>();
        for (List<Long> group :
                seeds.stream().gather(Gatherers.windowFixed(together)).toList()) {
            fault(device, group).ifPresent(ofGroup -> {
                failed.addAll(group);
                faults.add(group.stream()
                        .flatMap(seed -> fault(device, List.of(seed)).stream())
                        .findFirst()
                        .orElse(ofGroup));
            });
        }
        if (!faults.isEmpty()) {
            faults.forEach(fault ->
                    System.err.println(fault.getMessage().lines().findFirst().orElse("")));
            throw new AssertionError("these seeds failed on " + device + ": " + failed, faults.getFirst());
        }
        assertThat(device.statistics().compilations()).isEqualTo(Math.ceilDiv(seeds.size(), together));
    }

    private static Optional<AssertionError> fault(Device device, List<Long> seeds) {
        Subject kernel = Both.of(seeds.stream()
                .map(seed -> Javac.make(classes, KernelGenerator.className(seed), Subject.class))
                .toList());
        World world = new World();
        try (Longs hashes = Longs.allocate(INDICES)) {
            device.verify(Graph.of(Task.fill(hashes, i -> kernel.at(world, i)))).requireIdentical();
            return Optional.empty();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError fault) {
            String sources = String.join(
                    "\n", seeds.stream().map(KernelGenerator::source).toList());
            return Optional.of(new AssertionError(
                    "-Dtexel.seed=%d -Dtexel.kernels=%d: %s%n%s"
                            .formatted(seeds.getFirst(), seeds.size(), fault, sources),
                    fault));
        }
    }
}
