package dev.texel.device.cpu;

import dev.texel.compiler.ir.Program;
import dev.texel.device.cpu.CpuSettings.Form;
import dev.texel.device.cpu.batch.BatchCode;
import dev.texel.device.cpu.batch.VectorApi;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Routine;
import dev.texel.device.cpu.code.RoutineArguments;
import dev.texel.device.cpu.scalar.ScalarCode;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program's scalar code, and its vector code once that is worth making. Vector code costs the JIT a second or so,
 * and is very slow until then, so it is made in the background after the scalar code has run for a while. Vector code
 * for the {@link Interior} costs as much again, so it waits until the first has run for as long as it took to make.
 */
final class TieredCode implements Code {
    /** With fewer indices in a tile, vector code cannot win, and one trial of it in a long loop can take seconds. */
    private static final int FEWEST_LANES = 16;

    private final Program program;
    private final Interior interior;
    private final Addressing addressing;
    private final Form form;
    private final Executor background;
    private final ScalarCode scalar;
    private final @Nullable WorkerState[] states;
    private final long scalarLimitNanos;
    private final AtomicLong scalarNanos = new AtomicLong();
    private final AtomicBoolean interiorIsDue;

    /** Starts empty, gains the code for any tile, and then gains the interior's. */
    private volatile List<BatchCode> vectors = List.of();

    private volatile long makingNanos;

    TieredCode(Program program, Addressing addressing, CpuSettings settings, Executor background) {
        this.program = program;
        this.interior = new Interior(program);
        this.addressing = addressing;
        this.form = settings.form() == Form.SCALAR || BatchCode.suits(program) ? settings.form() : Form.SCALAR;
        this.scalarLimitNanos = settings.scalarTime().toNanos();
        this.background = background;
        this.scalar = ScalarCode.of(program, addressing);
        this.states = new WorkerState[settings.threads()];
        this.interiorIsDue = new AtomicBoolean(interior.hasClampsToDrop());
        if (form == Form.VECTOR) {
            VectorApi api = VectorApi.load().orElseThrow();
            add(new BatchCode(program, addressing, api));
            if (interiorIsDue.getAndSet(false)) {
                add(new BatchCode(interior.program(), addressing, api));
            }
        }
    }

    @Override
    public Routine bind(RoutineArguments arguments, int worker) {
        if (form == Form.SCALAR || !arguments.fitsInts()) {
            return scalar.bind(arguments);
        }
        return form == Form.VECTOR ? state(worker).batched(arguments) : new Adaptive(arguments, worker);
    }

    private WorkerState state(int worker) {
        List<BatchCode> codes = vectors;
        WorkerState state = states[worker];
        if (state == null || !state.codes().equals(codes)) {
            state = new WorkerState(interior, codes);
            states[worker] = state;
        }
        if (state.vectorNanos() > makingNanos && interiorIsDue.getAndSet(false)) {
            vectorizeLater(interior::program);
        }
        return state;
    }

    private void noteScalarWork(long nanos) {
        long before = scalarNanos.getAndAdd(nanos);
        if (before < scalarLimitNanos && before + nanos >= scalarLimitNanos) {
            vectorizeLater(() -> program);
        }
    }

    private void vectorizeLater(Supplier<Program> variant) {
        background.execute(() -> VectorApi.load().ifPresent(api -> {
            try {
                long start = System.nanoTime();
                BatchCode code = new BatchCode(variant.get(), addressing, api);
                code.warmUp();
                makingNanos = System.nanoTime() - start;
                add(code);
            } catch (InterruptedException deviceClosed) {
                Thread.currentThread().interrupt();
            }
        }));
    }

    private synchronized void add(BatchCode code) {
        vectors = Stream.concat(vectors.stream(), Stream.of(code)).toList();
    }

    private final class Adaptive implements Routine {
        private final RoutineArguments arguments;
        private final int worker;
        private final Routine scalarRoutine;
        private @Nullable Routine selecting;

        Adaptive(RoutineArguments arguments, int worker) {
            this.arguments = arguments;
            this.worker = worker;
            this.scalarRoutine = scalar.bind(arguments);
        }

        @Override
        public void run(long x, int y, int z, int width, int height) {
            if (width * height < FEWEST_LANES) {
                scalarRoutine.run(x, y, z, width, height);
                return;
            }
            if (selecting == null && !vectors.isEmpty()) {
                selecting = state(worker).selecting(scalarRoutine, arguments);
            }
            if (selecting != null) {
                selecting.run(x, y, z, width, height);
            } else {
                long start = System.nanoTime();
                scalarRoutine.run(x, y, z, width, height);
                noteScalarWork(System.nanoTime() - start);
            }
        }
    }
}
