package dev.texel.compiler.pass;

import dev.texel.compiler.analysis.Uniformity;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Emits a body for several indices at once. What they share is emitted once, loops included, so a loop over angles or
 * taps takes each step for all the indices together. The rest is emitted for one index after another.
 */
final class UnrollAndJam {
    private final Program program;
    private final Builder code;
    private final Uniformity uniformity;
    private final int tail;
    private final List<Lane> lanes = new ArrayList<>();

    /**
     * Prepares to emit a program's body.
     *
     * @param inputs for each index, the replacements for the program's indices
     * @param tail the position in the body from which stores are held back instead of emitted
     */
    UnrollAndJam(Program program, Builder code, Uniformity uniformity, List<UnaryOperator<Value>> inputs, int tail) {
        this.program = program;
        this.code = code;
        this.uniformity = uniformity;
        this.tail = tail;
        inputs.forEach(input -> lanes.add(new Lane(input)));
    }

    /** Emits the body, and tells whether its end can be reached. */
    boolean emit() {
        return together(program.body(), tail);
    }

    /** Returns the stores that were held back, for each index. */
    List<List<Statement.Store>> held() {
        return lanes.stream().map(lane -> lane.held).toList();
    }

    private boolean together(List<Statement> statements, int holdFrom) {
        int start = 0;
        for (int end = 0; end <= statements.size(); end++) {
            if (end == statements.size() || isSharedControl(statements.get(end))) {
                for (Lane lane : lanes) {
                    if (!lane.alone(statements.subList(start, end), holdFrom - start)) {
                        return false;
                    }
                }
                if (end < statements.size() && !lanes.getFirst().copy(statements.get(end))) {
                    return false;
                }
                start = end + 1;
            }
        }
        return true;
    }

    private boolean isSharedControl(Statement statement) {
        return uniformity.isShared(statement)
                && !(statement instanceof Statement.Let || statement instanceof Statement.Assign);
    }

    /** One index. The first emits what is shared, and the others use its values. */
    private final class Lane extends Rewriter {
        private final UnaryOperator<Value> input;
        private final List<Statement.Store> held = new ArrayList<>();
        private boolean diverged;

        Lane(UnaryOperator<Value> input) {
            super(UnrollAndJam.this.code);
            this.input = input;
        }

        boolean alone(List<Statement> run, int holdFrom) {
            diverged = true;
            boolean ends = true;
            for (int i = 0; ends && i < run.size(); i++) {
                if (i >= holdFrom && run.get(i) instanceof Statement.Store store) {
                    held.add(moved(store));
                } else if (isFirst() || !uniformity.isShared(run.get(i))) {
                    ends = copy(run.get(i));
                }
            }
            diverged = false;
            return ends;
        }

        @Override
        protected boolean copy(List<Statement> statements) {
            return diverged ? super.copy(statements) : together(statements, Integer.MAX_VALUE);
        }

        @Override
        protected Value value(Value old) {
            return isFirst() || !uniformity.isUniform(old)
                    ? super.value(old)
                    : lanes.getFirst().value(old);
        }

        @Override
        protected Value input(Value value) {
            return input.apply(value);
        }

        private boolean isFirst() {
            return equals(lanes.getFirst());
        }
    }
}
