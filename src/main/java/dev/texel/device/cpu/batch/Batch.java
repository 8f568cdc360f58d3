package dev.texel.device.cpu.batch;

import dev.texel.device.cpu.code.Bindings;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * One thread's working memory, and the rectangle of indices that it holds now, one in each lane, row after row. A
 * column has a value for each lane, as its bits; the first two columns are each lane's distance from the corner.
 */
public final class Batch {
    static final int LANES = 256;
    static final int CORNER_NUMBERS = 3;

    /** A little more than the lanes, so that columns do not compete for the same sets of the cache. */
    private static final int PITCH = LANES + 16;

    private static final int[] NONE = new int[LANES];

    private final long[] numbers;
    private final int[] ints;
    private final long[] longs;
    private MemorySegment[] segments = {};
    private int corner;
    private int width;
    private int count;

    /** What the class generated for a stage implements. A vector stage may run past the count, to a vector's end. */
    public interface Stage {
        void run(long[] numbers, MemorySegment[] segments, int[] ints, long[] longs, int count, int width);
    }

    Batch(int numbers, int narrowColumns, int wideColumns) {
        this.numbers = new long[numbers];
        this.ints = new int[narrowColumns * PITCH];
        this.longs = new long[wideColumns * PITCH];
    }

    /** Returns where a column starts in its array. */
    static int start(Layout.Home column) {
        return column.place() * PITCH;
    }

    void bind(Bindings bindings) {
        corner = bindings.numbers().length;
        System.arraycopy(bindings.numbers(), 0, numbers, 0, corner);
        segments = bindings.segments();
    }

    void moveTo(int x, int y, int z, int newWidth, int height) {
        numbers[corner] = x;
        numbers[corner + 1] = y;
        numbers[corner + 2] = z;
        count = newWidth * height;
        if (width != newWidth) {
            width = newWidth;
            for (int lane = 0; lane < LANES; lane++) {
                ints[lane] = lane % width;
                ints[PITCH + lane] = lane / width;
            }
        }
    }

    void run(Stage stage) {
        run(stage, count);
    }

    void run(Stage stage, int lanes) {
        stage.run(numbers, segments, ints, longs, lanes, width);
    }

    /** Tells whether a boolean holds in any lane. */
    boolean any(Layout.Home condition) {
        if (!condition.varies()) {
            return numbers[condition.place()] != 0;
        }
        int start = start(condition);
        return !Arrays.equals(ints, start, start + count, NONE, 0, count);
    }
}
