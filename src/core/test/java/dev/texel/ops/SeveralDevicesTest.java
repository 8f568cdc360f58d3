package dev.texel.ops;

import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.Filtering;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SeveralDevicesTest {
    private final Device cpu = TestDevices.shared("cpu");
    private final Device reference = TestDevices.shared("reference");
    private final AtomicInteger first = new AtomicInteger();
    private final AtomicInteger second = new AtomicInteger();

    private ChunkExecutor counting(Device one, Device other) {
        return ChunkExecutor.on(List.of(one, other))
                .withRunners(List.of(counting(one, first), counting(other, second)));
    }

    private static Consumer<Graph> counting(Device device, AtomicInteger count) {
        return graph -> {
            count.incrementAndGet();
            device.run(graph);
        };
    }

    @Test
    void theCpuAndOpenClShareAResultWithTheReferencesBits() {
        Operation turned = Warp.rotate(noise(Format.GREY16, Size.of(96, 96)), 31);
        Image shared = counting(cpu, TestDevices.shared("opencl"))
                .withChunkSize(Size.of(96, 8))
                .compute(turned);
        assertSameBits(shared, turned.run(reference), turned);
        assertThat(List.of(first.get(), second.get())).doesNotContain(0);
        assertThat(first.get() + second.get()).isEqualTo(12);
    }

    @Test
    void anImageThatOnlyOneDeviceHoldsIsReadByAllAtOnce() {
        Device opencl = TestDevices.shared("opencl");
        try (Device another = TestDevices.open("opencl")) {
            ChunkExecutor executor =
                    ChunkExecutor.on(List.of(cpu, opencl, another)).withChunkSize(Size.of(8, 2));
            for (int round = 1; round <= 10; round++) {
                int value = round;
                try (Image table = Image.of(Format.GREY8, 8, 8)) {
                    opencl.run(Task.forEach(8, 8, (x, y) -> table.setInt(x, y, value)));
                    Operation corner = Operation.of("corner " + round, table.header(), chunk -> {
                        Image whole = chunk.once("table", Image.class, () -> table);
                        return (_, _, _) -> whole.getBits4(7, 7, 0);
                    });
                    assertSameBits(executor.compute(corner), table, round);
                }
            }
        }
    }

    @Test
    void aStalledDeviceHoldsOneChunkWhileTheOtherDoesTheRest() {
        Operation turned = Warp.rotate(noise(Format.GREY8, Size.of(16, 40)), 31);
        CompletableFuture<Integer> restDone = new CompletableFuture<>();
        Consumer<Graph> stalled = graph -> {
            restDone.join();
            counting(reference, first).accept(graph);
        };
        Consumer<Graph> quick = graph -> {
            cpu.run(graph);
            if (second.incrementAndGet() == 39) {
                restDone.complete(0);
            }
        };
        Image shared = ChunkExecutor.on(List.of(reference, cpu))
                .withRunners(List.of(stalled, quick))
                .withThreads(6)
                .withChunkSize(Size.of(16, 1))
                .compute(turned);
        assertThat(first).hasValue(1);
        assertSameBits(shared, turned.run(reference), turned);
    }

    @Test
    void whatOneDeviceWouldDoInOnePieceIsCutOnlyIfItIsLarge() {
        List<Consumer<Graph>> counters = List.of(_ -> first.incrementAndGet(), _ -> second.incrementAndGet());
        ChunkExecutor executor = ChunkExecutor.on(List.of(cpu, reference)).withRunners(counters);
        executor.compute(Warp.rotate(Image.of(Format.GREY8, 500, 500), 1));
        assertThat(first.get() + second.get()).isEqualTo(1);
        executor.compute(Warp.rotate(Image.of(Format.FLOAT, 2048, 2048), 1));
        assertThat(first.get() + second.get()).isGreaterThan(4);
        assertThat(second).hasPositiveValue();
    }

    @Test
    void aLostDeviceEndsTheRunWithItsOneError() {
        Consumer<Graph> lost = _ -> {
            throw DeviceException.fatal("it is lost");
        };
        ChunkExecutor executor = ChunkExecutor.on(List.of(cpu, reference))
                .withRunners(List.of(lost, reference::run))
                .withThreads(6)
                .withChunkSize(Size.of(16, 1));
        assertThatExceptionOfType(DeviceException.class)
                .isThrownBy(() -> executor.compute(Warp.rotate(noise(Format.GREY8, Size.of(16, 40)), 31)))
                .withMessage("it is lost")
                .satisfies(e -> assertThat(e).hasNoSuppressedExceptions());
    }

    @Test
    void aDeviceWithAFilterOfItsOwnCannotShare() {
        try (Device own = TestDevices.open("opencl", Filtering.NATIVE)) {
            assumeFalse(own.toString().contains("NVIDIA"), "NVIDIA's filter may be the model's");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> ChunkExecutor.on(List.of(cpu, own)))
                    .withMessageContaining("Filtering.REPRODUCIBLE");
        }
    }
}
