package dev.texel.device.guest;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The counters of the parallel loops that a kernel on the JVM is in, which a device would make one thread's index. */
final class LoopIteration {

    private static final long MIXER = 0x9e3779b97f4a7c15L;

    /** The outermost first. */
    private final List<Level> levels = new ArrayList<>();

    private record Level(Object loop, int counter, long hash) {}

    void enter(Object loop, int counter) {
        leave(loop);
        long outer = levels.isEmpty() ? 1 : levels.getLast().hash();
        levels.add(new Level(loop, counter, (outer + counter) * MIXER));
    }

    void leave(Object loop) {
        for (int depth = 0; depth < levels.size(); depth++) {
            if (levels.get(depth).loop().equals(loop)) {
                levels.subList(depth, levels.size()).clear();
            }
        }
    }

    boolean isOutside() {
        return levels.isEmpty();
    }

    /** Returns 60 bits that depend on the counters alone, since a device's thread runs its turn of every nest. */
    long hash() {
        return levels.getLast().hash() >>> 4;
    }

    @Override
    public String toString() {
        String counters = levels.stream().map(level -> "" + level.counter()).collect(Collectors.joining(", "));
        return levels.size() == 1 ? "iteration " + counters : "iteration (" + counters + ")";
    }
}
