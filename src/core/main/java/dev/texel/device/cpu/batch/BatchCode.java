package dev.texel.device.cpu.batch;

import dev.texel.compiler.Pipeline;
import dev.texel.compiler.analysis.Divergence;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Routine;
import dev.texel.device.cpu.code.RoutineArguments;
import dev.texel.device.cpu.code.Safepoint;
import dev.texel.device.cpu.code.Statements;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program as stages that each run over a batch of indices. It serves launches that
 * {@linkplain RoutineArguments#fitsInts fit ints}.
 */
public final class BatchCode {
    private static final int MOST_STATEMENTS = 20_000;

    private static final int MOST_JUMPS = 300;

    private final Program program;
    private final Addressing addressing;
    private final VectorApi vectors;
    private final BatchLayout layout;
    private final JitWarmup warmup = new JitWarmup();
    private final Action body;
    private final Action prefetch;

    /** The vector stage that writes the most columns. */
    private Batch.@Nullable Stage busiest;

    private long mostColumns;

    /** A compiled step of the plan, which tells whether it ended by asking its loop to start over. */
    private interface Action {
        boolean run(Batch batch);
    }

    private record Call(Batch.Stage stage) implements Action {
        @Override
        public boolean run(Batch batch) {
            batch.run(stage);
            return false;
        }
    }

    public BatchCode(Program program, Addressing addressing, VectorApi vectors) {
        this.program = program;
        this.addressing = addressing;
        this.vectors = vectors;
        Divergence divergence = new Divergence();
        List<Statement> predicated = Pipeline.CPU.after("Predication", Predication.rewrite(program, divergence));
        Scheduler scheduler = new Scheduler(program, divergence, vectors);
        List<Plan> plan = scheduler.plan(predicated);
        // The processor's own prefetching follows a kernel that keeps to its rows.
        List<Plan> prefetching = Statements.mayCrossRows(program)
                ? scheduler.plan(Pipeline.CPU.after("Prefetch", Prefetch.of(program, predicated, divergence)))
                : List.of();
        this.layout = new BatchLayout(
                program,
                divergence,
                Stream.concat(plan.stream(), prefetching.stream()).toList());
        this.body = compile(plan);
        this.prefetch = compile(prefetching);
    }

    /**
     * Tells whether a program is small enough. The JIT takes milliseconds for each vector operation, and each jump
     * nests the statements after it one level deeper.
     */
    public static boolean suits(Program program) {
        return Statement.all(program.body()).count() <= MOST_STATEMENTS
                && Statement.all(program.body())
                                .filter(Statement.Jump.class::isInstance)
                                .count()
                        <= MOST_JUMPS;
    }

    /** Has the JIT compile the stages of vectors and of gathers, and waits until it has or makes no progress. */
    public void warmUp() throws InterruptedException {
        try (Arena arena = Arena.ofShared()) {
            Batch scratch = newBatch();
            scratch.bind(RoutineArguments.scratch(program, arena));
            warmup.warmUp(scratch);
        }
    }

    /** Aligns a batch's columns with the cache lines, once the code is warmed up. It takes some microseconds. */
    public void align(Batch batch) {
        if (busiest != null) {
            batch.align(busiest);
        }
    }

    public Batch newBatch() {
        return layout.newBatch();
    }

    /** Returns a routine for one thread, which works in a batch that this code made. */
    public Routine bind(RoutineArguments arguments, Batch batch) {
        batch.bind(arguments);
        return (x, y, z, width, height) -> {
            int visits = Math.ceilDiv(height, Prefetch.STRIDE);
            if (height >= Prefetch.STRIDE && width * visits <= Batch.LANES) {
                batch.moveTo((int) x + Prefetch.LEAD, y, z, width, visits);
                prefetch.run(batch);
            }
            int columns = Math.min(width, Batch.LANES);
            int rows = Batch.LANES / columns;
            for (int down = 0; down < height; down += rows) {
                for (int across = 0; across < width; across += columns) {
                    batch.moveTo(
                            (int) x + across,
                            y + down,
                            z,
                            Math.min(columns, width - across),
                            Math.min(rows, height - down));
                    body.run(batch);
                }
            }
        };
    }

    private Action compile(List<Plan> steps) {
        Action[] actions = steps.stream().map(this::compile).toArray(Action[]::new);
        return batch -> {
            boolean again = false;
            for (Action action : actions) {
                // Most actions are stages, and this spares them one call that the JIT cannot inline.
                again = action instanceof Call call ? call.run(batch) : action.run(batch);
            }
            return again;
        };
    }

    private Action compile(Plan step) {
        return switch (step) {
            case Plan.Stage stage -> stage(stage);
            case Plan.Guard(Value.Constant known, var steps) -> known.bits() != 0 ? compile(steps) : _ -> false;
            case Plan.Guard(var condition, var steps) -> guard(layout.of(condition), compile(steps));
            case Plan.Repeat(var steps) -> repeat(compile(steps));
            case Plan.Again _ -> _ -> true;
        };
    }

    private Action stage(Plan.Stage stage) {
        Batch.Stage compiled = StageMethod.compile(stage, program, addressing, layout, vectors);
        if (stage.kind() == Plan.Kind.VECTOR) {
            warmup.add(compiled, stage.statements().size());
            considerForAligning(stage, compiled);
        } else if (stage.kind() == Plan.Kind.LANES
                && stage.statements().stream().allMatch(this::isGather)) {
            warmup.add(
                    compiled, JitWarmup.OPERATIONS_PER_LOAD * stage.statements().size());
        }
        return new Call(compiled);
    }

    /** Tells whether a statement loads the element that a column numbers, which is safe during the warm-up. */
    private boolean isGather(Statement statement) {
        return statement instanceof Statement.Let(var temp)
                && temp.expression() instanceof Expression.Load(var at)
                && at.hasSlot()
                && at.memory().isFixed()
                && at.x().type() == Type.INT
                && layout.varies(at.x())
                && at.y().equals(Value.of(0))
                && at.z().equals(Value.of(0))
                && at.part() instanceof Value.Constant;
    }

    private void considerForAligning(Plan.Stage stage, Batch.Stage compiled) {
        long columns = stage.statements().stream()
                .filter(statement -> statement instanceof Statement.Let(var temp) && layout.keeps(temp))
                .count();
        if (columns > mostColumns && stage.statements().stream().noneMatch(VectorWriter::isWide)) {
            busiest = compiled;
            mostColumns = columns;
        }
    }

    private static Action guard(BatchLayout.Placement condition, Action steps) {
        return batch -> batch.any(condition) && steps.run(batch);
    }

    private static Action repeat(Action steps) {
        return batch -> {
            boolean again = true;
            while (again) {
                Safepoint.poll();
                again = steps.run(batch);
            }
            return false;
        };
    }
}
