package dev.texel.device.cpu;

import dev.texel.compiler.ir.Program;
import dev.texel.device.cpu.Settings.Form;
import dev.texel.device.cpu.batch.Batch;
import dev.texel.device.cpu.batch.BatchCode;
import dev.texel.device.cpu.batch.VectorApi;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Bindings;
import dev.texel.device.cpu.code.Routine;
import dev.texel.device.cpu.scalar.ScalarCode;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A program's scalar code, and its vector code once that has been earned. Vector code costs the JIT a second or so,
 * and is very slow until then, so it is made in the background after the scalar code has run for a while.
 */
final class Forms {
    private static final long WORTH_VECTORS = Duration.ofMillis(
                    Math.max(1, Integer.getInteger("texel.cpu.scalarMillis", 100)))
            .toNanos();

    private final Program program;
    private final Addressing addressing;
    private final Form form;
    private final Executor background;
    private final ScalarCode scalar;
    private final @Nullable Seat[] seats;
    private final AtomicLong scalarNanos = new AtomicLong();
    private volatile @Nullable BatchCode vector;

    Forms(Program program, Addressing addressing, Settings settings, Executor background) {
        this.program = program;
        this.addressing = addressing;
        this.form = settings.form() == Form.SCALAR || BatchCode.suits(program) ? settings.form() : Form.SCALAR;
        this.background = background;
        this.scalar = ScalarCode.of(program, addressing);
        this.seats = new Seat[settings.threads()];
        if (form == Form.VECTOR) {
            vector = new BatchCode(program, addressing, VectorApi.load().orElseThrow());
        }
    }

    /** Returns the routine for one member of the crew. */
    Routine bind(Bindings bindings, int member) {
        if (form == Form.SCALAR || !bindings.fitsInts()) {
            return scalar.bind(bindings);
        }
        BatchCode code = vector;
        return form == Form.VECTOR && code != null
                ? code.bind(bindings, seat(code, member).batch)
                : new Either(bindings, member);
    }

    private Seat seat(BatchCode code, int member) {
        Seat seat = seats[member];
        if (seat == null) {
            seat = new Seat(code);
            seats[member] = seat;
        }
        return seat;
    }

    private void noteScalarWork(long nanos) {
        long before = scalarNanos.getAndAdd(nanos);
        if (before < WORTH_VECTORS && before + nanos >= WORTH_VECTORS) {
            background.execute(() -> VectorApi.load().ifPresent(this::makeVectorCode));
        }
    }

    private void makeVectorCode(VectorApi vectors) {
        try {
            BatchCode code = new BatchCode(program, addressing, vectors);
            code.prime();
            vector = code;
        } catch (InterruptedException deviceClosed) {
            Thread.currentThread().interrupt();
        }
    }

    private final class Either implements Routine {
        private final Bindings bindings;
        private final int member;
        private final Routine plain;
        private @Nullable Routine racing;

        Either(Bindings bindings, int member) {
            this.bindings = bindings;
            this.member = member;
            this.plain = scalar.bind(bindings);
        }

        @Override
        public void run(long x, int y, int z, int width, int height) {
            BatchCode code = vector;
            if (racing == null && code != null) {
                racing = seat(code, member).race(plain, bindings);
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

    /** What one member of the crew keeps between launches. */
    private static final class Seat {
        private static final int TILES_BETWEEN_ALIGNING = 512;

        private final BatchCode code;
        private final Batch batch;
        private final Race race = new Race();
        private long vectorTiles;

        Seat(BatchCode code) {
            this.code = code;
            this.batch = code.newBatch();
        }

        Routine race(Routine plain, Bindings bindings) {
            Routine batched = code.bind(bindings, batch);
            return (x, y, z, width, height) -> {
                boolean vectors = race.vectorIsNext();
                if (vectors && vectorTiles++ % TILES_BETWEEN_ALIGNING == 0) {
                    code.align(batch);
                }
                long start = System.nanoTime();
                (vectors ? batched : plain).run(x, y, z, width, height);
                race.record(System.nanoTime() - start, width * height);
            };
        }
    }
}
