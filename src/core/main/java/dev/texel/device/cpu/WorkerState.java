package dev.texel.device.cpu;

import dev.texel.device.cpu.batch.Batch;
import dev.texel.device.cpu.batch.BatchCode;
import dev.texel.device.cpu.code.Routine;
import dev.texel.device.cpu.code.RoutineArguments;
import java.util.List;

/** What one worker thread keeps between launches of some vector code. */
final class WorkerState {
    private static final int TILES_BETWEEN_ALIGNING = 512;

    private final Interior interior;
    private final TileIntervals intervals;
    private final List<BatchCode> codes;
    private final List<Batch> batches;
    private final CodeSelector selector = new CodeSelector();
    private long vectorTiles;
    private long vectorNanos;

    /** Takes the code for any tile, and then that for the interior if there is one. */
    WorkerState(Interior interior, List<BatchCode> codes) {
        this.interior = interior;
        this.intervals = interior.newIntervals();
        this.codes = codes;
        this.batches = codes.stream().map(BatchCode::newBatch).toList();
    }

    List<BatchCode> codes() {
        return codes;
    }

    /** Returns how long vector code has run on this worker, in the tiles that were timed. */
    long vectorNanos() {
        return vectorNanos;
    }

    Routine batched(RoutineArguments arguments) {
        Routine anywhere = codes.getFirst().bind(arguments, batches.getFirst());
        return codes.size() == 1
                ? anywhere
                : interior.choosing(
                        intervals, arguments.numbers(), codes.getLast().bind(arguments, batches.getLast()), anywhere);
    }

    Routine selecting(Routine scalar, RoutineArguments arguments) {
        Routine batched = batched(arguments);
        Routine timed = (x, y, z, width, height) -> {
            boolean vectors = selector.vectorIsNext();
            if (vectors && vectorTiles++ % TILES_BETWEEN_ALIGNING == 0) {
                align();
            }
            long start = System.nanoTime();
            (vectors ? batched : scalar).run(x, y, z, width, height);
            long nanos = System.nanoTime() - start;
            selector.record(nanos, width * height);
            vectorNanos += vectors ? nanos : 0;
        };
        return (x, y, z, width, height) -> selector.runInParts(timed, x, y, z, width, height);
    }

    private void align() {
        for (int i = 0; i < codes.size(); i++) {
            codes.get(i).align(batches.get(i));
        }
    }
}
