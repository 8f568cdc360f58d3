package dev.texel.device.guest;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out, from the order of a graph's tasks, which textures each must copy anew when the graph runs repeatedly. */
public final class ChangeAnalysis {
    private final List<Accesses> tasks = new ArrayList<>();

    private record Accesses(Set<Object> used, Set<Object> written) {}

    /** Adds one of Texel's tasks, and returns its position. */
    public int addGuest(Set<Object> used, Set<Object> written) {
        tasks.add(new Accesses(used, written));
        return tasks.size() - 1;
    }

    /** Adds a task or a transfer of the other runtime's. */
    public void addWrites(Set<Object> written) {
        tasks.add(new Accesses(Set.of(), written));
    }

    /** Returns the objects of a task that may have changed since the start of the last of Texel's tasks to use them. */
    public Set<Object> changedBefore(int position) {
        return tasks.get(position).used().stream()
                .filter(object -> hasChanged(object, position))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Looks back through the tasks, and on into the execution before. At worst it stops at this same task. */
    private boolean hasChanged(Object object, int position) {
        for (int back = 1; ; back++) {
            Accesses earlier = tasks.get(Math.floorMod(position - back, tasks.size()));
            if (earlier.written().contains(object) || earlier.used().contains(object)) {
                return earlier.written().contains(object);
            }
        }
    }
}
