package dev.texel.compiler.capture;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Repeats, for any task, the reads that a compilation made, and tells whether what it assumed still holds. */
public final class CaptureReader {
    private final ReadStep[] all;
    private final ReadStep[] changing;
    private final int objects;
    private final int numbers;

    /** Reads one value into a snapshot, or tests an assumption about one. Earlier steps have put its owner there. */
    interface ReadStep {
        boolean holds(Snapshot snapshot);
    }

    CaptureReader(List<ReadStep> all, List<ReadStep> changing, int objects, int numbers) {
        this.all = all.toArray(ReadStep[]::new);
        this.changing = changing.toArray(ReadStep[]::new);
        this.objects = objects;
        this.numbers = numbers;
    }

    /** Reads everything from a task's body, or returns null if that needs another compilation. */
    public @Nullable Snapshot read(Object body) {
        Snapshot snapshot = new Snapshot(objects, numbers);
        snapshot.objects[0] = body;
        return run(all, snapshot) ? snapshot : null;
    }

    /** Tells whether anything that was read can change from one launch of a task to the next. */
    public boolean canChange() {
        return changing.length > 0;
    }

    /** Reads again what can have changed, allocating nothing, and returns false if that needs another compilation. */
    public boolean refresh(Snapshot snapshot) {
        return run(changing, snapshot);
    }

    private static boolean run(ReadStep[] steps, Snapshot snapshot) {
        for (ReadStep step : steps) {
            if (!step.holds(snapshot)) {
                return false;
            }
        }
        return true;
    }
}
