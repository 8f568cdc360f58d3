package dev.texel.device.cpu.batch;

import dev.texel.device.cpu.code.LocalArrays;
import dev.texel.device.cpu.code.RoutineArguments;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * One thread's working memory, and the rectangle of indices that it is working on, one in each lane, row after row. A
 * column has a value for each lane, as its bits; the first two columns are each lane's distance from the corner.
 */
public final class Batch {
    static final int LANES = 256;

    static final int CORNER_NUMBERS = 3;

    /** A cache line of ints, within which columns may shift. It also spreads them over the sets of the cache. */
    private static final int SLACK = 16;

    static final int PITCH = LANES + SLACK;

    private static final int[] NONE = new int[LANES];

    private final long[] numbers;
    private final int[] ints;
    private final long[] longs;
    private MemorySegment[] segments = {};
    private LocalArrays localArrays = LocalArrays.NONE;
    private int corner;
    private int first;
    private int width;
    private int count;

    /** What the class generated for a stage implements. A vector stage may run past the count, to a vector's end. */
    public interface Stage {
        void run(
                long[] numbers,
                MemorySegment[] segments,
                LocalArrays localArrays,
                int[] ints,
                long[] longs,
                int first,
                int count,
                int width);
    }

    Batch(int numbers, int narrowColumns, int wideColumns) {
        this.numbers = new long[numbers];
        this.ints = new int[narrowColumns * PITCH];
        this.longs = new long[wideColumns * PITCH];
    }

    /** Returns where a column starts in its array. */
    static int start(BatchLayout.Placement column) {
        return column.place() * PITCH;
    }

    void bind(RoutineArguments arguments) {
        corner = arguments.numbers().length;
        System.arraycopy(arguments.numbers(), 0, numbers, 0, corner);
        segments = arguments.segments();
        localArrays = arguments.localArrays();
    }

    /** Makes every lane active, and every index in a column 1. */
    void fillWithOnes() {
        Arrays.fill(ints, 1);
    }

    void moveTo(int x, int y, int z, int newWidth, int height) {
        numbers[corner] = x;
        numbers[corner + 1] = y;
        numbers[corner + 2] = z;
        count = newWidth * height;
        if (width != newWidth) {
            width = newWidth;
            for (int lane = 0; lane < LANES; lane++) {
                ints[first + lane] = lane % width;
                ints[first + PITCH + lane] = lane / width;
            }
        }
    }

    /**
     * Shifts the columns to where a vector stage runs fastest. Vectors that straddle cache lines are slow, and Java
     * neither aligns an array nor tells where it is. Do it again now and then, since the collector moves arrays.
     */
    void align(Stage stage) {
        long least = Long.MAX_VALUE;
        int best = 0;
        for (int attempt = 0; attempt < 4 * SLACK; attempt += Long.BYTES / Integer.BYTES) {
            first = attempt % SLACK;
            long start = System.nanoTime();
            run(stage, LANES);
            long nanos = System.nanoTime() - start;
            best = nanos < least ? first : best;
            least = Math.min(least, nanos);
        }
        first = best;
        width = 0;
    }

    void run(Stage stage) {
        run(stage, count);
    }

    void run(Stage stage, int lanes) {
        stage.run(numbers, segments, localArrays, ints, longs, first, lanes, width);
    }

    /** Tells whether a boolean holds in any lane. */
    boolean any(BatchLayout.Placement condition) {
        if (!condition.varies()) {
            return numbers[condition.place()] != 0;
        }
        int start = start(condition) + first;
        return !Arrays.equals(ints, start, start + count, NONE, 0, count);
    }
}
