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
import org.jspecify.annotations.Nullable;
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
    boolean concurrent;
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

    Set<Object> downloaded() {
        return setOf(objectsOf(outputs, mode -> mode != UNDER_DEMAND));
    }

    Set<Object> transferred() {
        return setOf(Stream.concat(objectsOnDevice().stream(), results().stream()));
    }

    /** Returns the objects that the graph names, and for which TornadoVM therefore has a buffer. */
    Set<Object> objects() {
        return setOf(Stream.concat(transferred().stream(), tasks.stream().flatMap(TaskSpec::buffers)));
    }

    /** Returns the objects that a transfer or another graph may change between one execution and the next. */
    Set<Object> changing() {
        return setOf(Stream.of(
                        objectsOf(inputs, mode -> mode != FIRST_EXECUTION),
                        objectsOf(outputs, mode -> mode == UNDER_DEMAND),
                        consumedObjects())
                .flatMap(objects -> objects));
    }

    Stream<Object> sentOnce() {
        Set<Object> changing = changing();
        return objectsOf(inputs, mode -> mode == FIRST_EXECUTION).filter(object -> !changing.contains(object));
    }

    Stream<Object> consumedObjects() {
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

    /** Returns a task's grid, as it is now. */
    WorkSize sizeOf(String task) {
        return WorkSize.of(WorkSize.require(gridOf(task), name, task));
    }

    @Nullable
    WorkerGrid gridOf(String task) {
        return grids.get(name + "." + task);
    }

    void requireTask() {
        if (tasks.isEmpty()) {
            throw new IllegalStateException("the graph %s has no task".formatted(name));
        }
    }

    /** Refuses two objects over the same memory, given those that Texel's tasks use and those known to be written. */
    void requireNoStaleAlias(Set<Object> used, Set<Object> written) {
        Set<Object> moved = transferred();
        Set<Object> changing = changing();
        Aliases.among(setOf(Stream.of(objects(), used, written).flatMap(Set::stream)))
                .refuse((one, other) -> written.contains(one) || (changing.contains(one) && !moved.contains(other)));
    }
}
