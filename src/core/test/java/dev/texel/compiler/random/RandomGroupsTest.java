package dev.texel.compiler.random;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.texel.compiler.random.Props.GroupSubject;
import dev.texel.compiler.random.Props.World;
import dev.texel.data.Longs;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import dev.texel.testing.Javac;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares random work-group kernels with their own bytecode. It takes {@link RandomKernelsTest}'s properties. */
class RandomGroupsTest {
    private static final long FIRST = Long.getLong("texel.seed", 0);

    /** No grid has more indices than the kernels' buffers have elements. */
    private record Grid(Size indices, Size group) {}

    private static final List<Grid> GRIDS = List.of(
            new Grid(Size.of(57), Size.of(19)),
            new Grid(Size.of(3, 4, 4), Size.of(3, 2, 2)),
            new Grid(Size.of(18, 3), Size.of(9, 3)),
            new Grid(Size.of(64), Size.of(32)),
            new Grid(Size.of(4, 1, 15), Size.of(1, 1, 5)));

    @TempDir
    private Path folder;

    @OnEveryDevice(except = {"reference", "cpu"})
    void haveTheBitsOfTheJvm(Device device) throws IOException {
        compareAll(device, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"scalar", "vector"})
    void haveTheBitsOfTheJvmOnTheCpu(String form) throws IOException {
        try (Device device = TestDevices.openCpu(form)) {
            compareAll(device, 2);
        }
    }

    private void compareAll(Device device, int quickCount) throws IOException {
        int count = Integer.getInteger("texel.kernels", TestDevices.isThorough(device) ? 60 : quickCount);
        List<Long> seeds = LongStream.range(FIRST, FIRST + count).boxed().toList();
        var sources = seeds.stream()
                .collect(toMap(seed -> KernelGenerator.className(seed) + ".java", GroupKernelGenerator::source));
        try (URLClassLoader classes = Javac.load(sources, folder)) {
            seeds.forEach(seed -> compare(device, classes, seed));
        }
    }

    private static void compare(Device device, ClassLoader classes, long seed) {
        GroupSubject kernel = Javac.make(classes, KernelGenerator.className(seed), GroupSubject.class);
        Grid grid = GRIDS.get(Math.floorMod(seed, GRIDS.size()));
        World world = new World();
        Longs hashes = Longs.allocate(Props.LENGTH);
        Task task = WorkItem.forEach(grid.indices(), grid.group(), item -> {
            int i = (item.z() * item.height() + item.y()) * item.width() + item.x();
            hashes.set(i, kernel.at(world, i, item));
        });
        assertThatCode(() -> device.verify(task).requireIdentical())
                .as(() -> "-Dtexel.seed=%d -Dtexel.kernels=1%n%s".formatted(seed, GroupKernelGenerator.source(seed)))
                .doesNotThrowAnyException();
    }
}
