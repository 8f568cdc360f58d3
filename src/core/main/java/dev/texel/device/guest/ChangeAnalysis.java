package dev.texel.device.guest;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The tasks of a graph that runs again and again, from which follows when a texture must be copied anew. */
public final class ChangeAnalysis {
    private final List<Turn> turns = new ArrayList<>();

    private record Turn(Set<Object> seen, Set<Object> written) {}

    /** Adds one of Texel's tasks, and returns its place. */
    public int addGuest(Set<Object> used, Set<Object> written) {
        turns.add(new Turn(used, written));
        return turns.size() - 1;
    }

    /** Adds a task or a transfer of the other runtime's. */
    public void addWrites(Set<Object> written) {
        turns.add(new Turn(Set.of(), written));
    }

    /** Returns the objects of a task that may have changed since the start of the last of Texel's tasks to use them. */
    public Set<Object> changedBefore(int place) {
        return turns.get(place).seen().stream()
                .filter(object -> hasChanged(object, place))
                .collect(Collectors.toUnmodifiableSet());
    }

    private boolean hasChanged(Object object, int place) {
        for (int back = 1; ; back++) {
            Turn earlier = turns.get(Math.floorMod(place - back, turns.size()));
            if (earlier.written().contains(object) || earlier.seen().contains(object)) {
                return earlier.written().contains(object);
            }
        }
    }
}
