package dev.texel.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.UNDER_DEMAND;

import dev.texel.device.Filtering;
import dev.texel.device.Statistics;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.WorkerGrid;

/** The tasks and transfers of a {@link TextureTaskGraph}, kept here because TornadoVM's own graph needs a device. */
final class GraphSpec {
    final String name;
    final List<TaskSpec> tasks = new ArrayList<>();
    final List<Transfer> inputs = new ArrayList<>();
    final List<Transfer> outputs = new ArrayList<>();
    final List<Consumed> consumed = new ArrayList<>();
    GridScheduler grids = new GridScheduler();
    Filtering filtering = Filtering.valueOf(System.getProperty("texel.filtering", "NATIVE"));
    volatile Supplier<Statistics> statistics = () -> new Statistics(0, 0, 0, 0, 0, 0, 0);

    record Transfer(int mode, List<Object> objects) {}

    record Consumed(String graph, List<Object> objects) {}

    GraphSpec(String name) {
        this.name = name;
    }

    /** Returns the objects that are on the device by a transfer or from another graph. */
    Set<Object> objectsOnDevice() {
        return setOf(Stream.concat(objectsOf(inputs, _ -> true), consumedObjects()));
    }

    Set<Object> results() {
        return setOf(objectsOf(outputs, _ -> true));
    }

    /** Returns the objects that a transfer or another graph may change between one execution and the next. */
    Set<Object> changing() {
        return setOf(Stream.of(
                        objectsOf(inputs, mode -> mode != FIRST_EXECUTION),
                        objectsOf(outputs, mode -> mode == UNDER_DEMAND),
                        consumedObjects())
                .flatMap(objects -> objects));
    }

    private Stream<Object> consumedObjects() {
        return consumed.stream().flatMap(from -> from.objects().stream());
    }

    private static Stream<Object> objectsOf(List<Transfer> transfers, Predicate<Integer> modes) {
        return transfers.stream()
                .filter(transfer -> modes.test(transfer.mode()))
                .flatMap(transfer -> transfer.objects().stream());
    }

    static Set<Object> setOf(Stream<Object> objects) {
        return objects.collect(Collectors.toCollection(LinkedHashSet::new));
    }

    GridIndex.Extent extentOf(String task) {
        WorkerGrid grid = grids.get(name + "." + task);
        if (grid == null) {
            throw new IllegalStateException(
                    "task \"%s\" takes a KernelContext, but has no grid: add one named \"%s.%s\" with the graph's withGridScheduler"
                            .formatted(task, name, task));
        }
        return GridIndex.Extent.of(grid);
    }
}
