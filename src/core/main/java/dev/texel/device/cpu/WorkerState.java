package dev.texel.device.cpu;

import dev.texel.device.cpu.batch.Batch;
import dev.texel.device.cpu.batch.BatchCode;
import dev.texel.device.cpu.code.Routine;
import dev.texel.device.cpu.code.RoutineArguments;
import java.util.List;

/** What one member of the crew keeps between launches of some vector code. */
final class WorkerState {
    private static final int TILES_BETWEEN_ALIGNING = 512;

    private final Interior interior;
    private final List<BatchCode> codes;
    private final List<Batch> batches;
    private final CodeSelector race = new CodeSelector();
    private long vectorTiles;
    private long vectorNanos;

    /** Takes the code for any tile, and then that for the interior if there is one. */
    WorkerState(Interior interior, List<BatchCode> codes) {
        this.interior = interior;
        this.codes = codes;
        this.batches = codes.stream().map(BatchCode::newBatch).toList();
    }

    List<BatchCode> codes() {
        return codes;
    }

    /** Returns how long vector code has run in races here. */
    long vectorNanos() {
        return vectorNanos;
    }

    Routine batched(RoutineArguments bindings) {
        Routine anywhere = codes.getFirst().bind(bindings, batches.getFirst());
        return codes.size() == 1
                ? anywhere
                : interior.choosing(bindings.numbers(), codes.getLast().bind(bindings, batches.getLast()), anywhere);
    }

    Routine racing(Routine plain, RoutineArguments bindings) {
        Routine batched = batched(bindings);
        return (x, y, z, width, height) -> {
            boolean vectors = race.vectorIsNext();
            if (vectors && vectorTiles++ % TILES_BETWEEN_ALIGNING == 0) {
                align();
            }
            long start = System.nanoTime();
            (vectors ? batched : plain).run(x, y, z, width, height);
            long nanos = System.nanoTime() - start;
            race.record(nanos, width * height);
            vectorNanos += vectors ? nanos : 0;
        };
    }

    private void align() {
        for (int i = 0; i < codes.size(); i++) {
            codes.get(i).align(batches.get(i));
        }
    }
}
