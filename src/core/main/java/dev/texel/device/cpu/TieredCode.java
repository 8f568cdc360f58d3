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
 * A program's scalar code, and its vector code once that has been earned. Vector code costs the JIT a second or so,
 * and is very slow until then, so it is made in the background after the scalar code has run for a while. That of the
 * {@link Interior} costs as much again, so it waits until the first has run for as long as it took to make.
 */
final class TieredCode {
    private final Program program;
    private final Interior interior;
    private final Addressing addressing;
    private final Form form;
    private final Executor background;
    private final ScalarCode scalar;
    private final @Nullable WorkerState[] seats;
    private final long scalarLimitNanos;
    private final AtomicLong scalarNanos = new AtomicLong();
    private final AtomicBoolean interiorIsDue;

    /** No vector code, then that for any tile, and then that for the interior too. */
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
        this.seats = new WorkerState[settings.threads()];
        this.interiorIsDue = new AtomicBoolean(interior.hasClampsToDrop());
        if (form == Form.VECTOR) {
            VectorApi api = VectorApi.load().orElseThrow();
            add(new BatchCode(program, addressing, api));
            if (interiorIsDue.getAndSet(false)) {
                add(new BatchCode(interior.program(), addressing, api));
            }
        }
    }

    /** Returns the routine for one member of the crew. */
    Routine bind(RoutineArguments bindings, int member) {
        if (form == Form.SCALAR || !bindings.fitsInts()) {
            return scalar.bind(bindings);
        }
        return form == Form.VECTOR ? seat(member).batched(bindings) : new Either(bindings, member);
    }

    private WorkerState seat(int member) {
        List<BatchCode> codes = vectors;
        WorkerState seat = seats[member];
        if (seat == null || !seat.codes().equals(codes)) {
            seat = new WorkerState(interior, codes);
            seats[member] = seat;
        }
        if (seat.vectorNanos() > makingNanos && interiorIsDue.getAndSet(false)) {
            vectorizeLater(interior::program);
        }
        return seat;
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
                code.prime();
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

    private final class Either implements Routine {
        private final RoutineArguments bindings;
        private final int member;
        private final Routine plain;
        private @Nullable Routine racing;

        Either(RoutineArguments bindings, int member) {
            this.bindings = bindings;
            this.member = member;
            this.plain = scalar.bind(bindings);
        }

        @Override
        public void run(long x, int y, int z, int width, int height) {
            if (racing == null && !vectors.isEmpty()) {
                racing = seat(member).racing(plain, bindings);
            }
            if (racing != null) {
                racing.run(x, y, z, width, height);
            } else {
                long start = System.nanoTime();
                plain.run(x, y, z, width, height);
                noteScalarWork(System.nanoTime() - start);
            }
        }
    }
}
