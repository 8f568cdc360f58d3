package dev.texel.device.spi;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.pass.DeadCode;
import dev.texel.compiler.pass.ThreadCoarsening;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How much work the indices of a tile would share along one axis, as the taps of a filter do along either, and the
 * voxels of a back-projection along z. Work is counted in simple instructions, in the code of a real tile.
 *
 * @param shared the work that is done once for a tile
 * @param each the work for each of its indices
 */
record TileSharing(int axis, double shared, double each) {
    /** A multiprocessor fetches 32 times as slowly as it adds, but does both at once. */
    private static final double FETCH = 16;

    private static final double SLOW = 8;
    private static final double GUESSED_TURNS = 16;

    /** Sharing less than both this share and this much work saves only the setting up that all kernels have. */
    private static final double WORTHWHILE = 0.35;

    private static final double SETTING_UP = 64;

    /** A tile is long enough once the shared work adds no more than this to that of its indices. */
    private static final double NEGLIGIBLE = 0.1;

    /** Returns the axis that shares the most, if any shares much. On a tie x comes last: its tiles spread a warp out. */
    static Optional<TileSharing> best(Program program, long[] extents) {
        double one = work(program, Tile.ONE);
        return IntStream.of(1, 2, 0)
                .filter(axis -> axis < program.dimensions() && extents[axis] >= 2 * LaunchShape.LONGEST_TILE)
                .mapToObj(axis -> {
                    double each = work(program, Tile.ONE.withSide(axis, 2)) - one;
                    return new TileSharing(axis, one - each, each);
                })
                .filter(sharing -> sharing.shared > Math.min(WORTHWHILE * one, SETTING_UP + NEGLIGIBLE * one))
                .reduce((first, second) -> second.each < (1 - NEGLIGIBLE) * first.each ? second : first);
    }

    /** Returns the length past which a tile gains little. */
    int length() {
        int length = 2;
        while (length < LaunchShape.LONGEST_TILE && shared > NEGLIGIBLE * each * length) {
            length *= 2;
        }
        return length;
    }

    private static double work(Program program, Tile tile) {
        return work(DeadCode.remove(ThreadCoarsening.wholeTile(program, tile)));
    }

    private static double work(List<Statement> statements) {
        return statements.stream()
                .mapToDouble(statement -> switch (statement) {
                    case Statement.Let(var temp) -> work(temp.expression());
                    case Statement.Loop loop -> GUESSED_TURNS * work(loop.body());
                    case Statement.Assign _ -> 0;
                    default -> 1 + work(statement.body());
                })
                .sum();
    }

    private static double work(Expression expression) {
        return switch (expression) {
            case Expression.Fetch _ -> FETCH;
            case Expression.Load _ -> SLOW;
            case Expression.Apply e when e.op() == Op.DIVIDE || e.op() == Op.REMAINDER || e.op() == Op.SQRT -> SLOW;
            case Expression.Read _, Expression.Word _ -> 0;
            default -> 1;
        };
    }
}
