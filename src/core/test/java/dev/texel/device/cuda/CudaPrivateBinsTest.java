package dev.texel.device.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Which sums a launch keeps in shared memory, and that they come out the same. */
@ParameterizedClass
@EnumSource(TestDriver.class)
@ExtendWith(FakeDriver.class)
class CudaPrivateBinsTest {
    private static final int WIDTH = 2051;
    private static final int HEIGHT = 1027;

    private final TestDriver driver;
    private final Device device;

    CudaPrivateBinsTest(TestDriver driver) {
        this.driver = driver;
        this.device = driver.open();
    }

    @AfterEach
    void close() {
        device.close();
    }

    @Test
    void smallBuffersThatAreOnlyAddedToAreShared() {
        Ints counts = Ints.allocate(251);
        Longs sums = Longs.allocate(7);
        assertShared(true, Task.forEach(WIDTH, HEIGHT, (x, y) -> {
            counts.atomicAdd(x * y % 251, 1);
            sums.atomicAdd(x % 7, (long) (y - 500) << 30);
        }));
        assertShared(true, Task.forEach(131, 67, 259, (x, y, z) -> counts.atomicAdd((x + y * z) % 251, z)));
        assertShared(true, Task.forEachLong(3_000_001, i -> sums.atomicAdd(i % 7, i)));
    }

    @Test
    void aLargeBufferOrASmallLaunchIsNot() {
        Ints many = Ints.allocate(1 << 16);
        Ints few = Ints.allocate(1024);
        assertShared(false, Task.forEach(WIDTH, HEIGHT, (x, y) -> many.atomicAdd(x * y & 0xffff, 1)));
        assertShared(false, Task.forEach(100, i -> few.atomicAdd(i, 1)));
    }

    @Test
    void anIndexPastTheLastBinFails() {
        assumeTrue(driver == TestDriver.GPU, "the fake driver runs no kernel");
        Ints counts = Ints.allocate(250);
        assertThatThrownBy(() -> {
                    device.run(Task.forEach(WIDTH, HEIGHT, (x, y) -> counts.atomicAdd(x * y % 251, 1)));
                    device.finish();
                })
                .hasMessageContaining("250");
    }

    private void assertShared(boolean shared, Task task) {
        Graph graph = Graph.of(task);
        assertThat(device.source(graph).contains("red.shared")).isEqualTo(shared);
        if (driver == TestDriver.GPU) {
            device.verify(graph).requireIdentical();
        } else {
            device.run(graph);
        }
    }
}
