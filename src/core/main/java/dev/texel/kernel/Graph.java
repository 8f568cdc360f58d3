package dev.texel.kernel;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tasks in order, each seeing what those before it wrote. A graph is immutable and tied to no device. A device
 * remembers the graphs that it has run, so running one again costs little more than the launches.
 *
 * {@snippet :
 * Floats squares = Floats.allocate(100);
 * Floats total = Floats.allocate(1);
 * Graph graph = Graph.of(Task.fill(squares, i -> i * i), Reduction.SUM.into(total, 100, i -> squares.get(i)));
 * }
 */
public final class Graph {
    private final List<Task> tasks;

    /** What each device has prepared for this graph, which it reaches through {@code InternalAccess}. */
    @SuppressWarnings("UnusedVariable")
    private final Map<Object, Object> stepsByDevice = new ConcurrentHashMap<>(1);

    private Graph(List<Task> tasks) {
        this.tasks = tasks;
    }

    /** Returns the graph of these tasks. */
    public static Graph of(Task... tasks) {
        return new Graph(List.of(tasks));
    }

    /** Returns the graph of these tasks. */
    public static Graph of(List<Task> tasks) {
        return new Graph(List.copyOf(tasks));
    }

    /** Returns the tasks, in order. */
    public List<Task> tasks() {
        return tasks;
    }

    @Override
    public String toString() {
        return "Graph" + tasks;
    }
}
