package dev.texel.device.cpu;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Bindings;
import dev.texel.device.cpu.code.Fault;
import dev.texel.device.cpu.code.Statements;
import dev.texel.device.spi.Executable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** A program as generated code. */
final class CpuExecutable implements Executable {
    /** Below this many statements in all, waking another thread costs more than it saves. */
    private static final double SMALL_LAUNCH = 200_000;

    /** With fewer indices, most tiles touch an edge. */
    private static final double WORTH_AN_INTERIOR = 1 << 17;

    private static final double GUESSED_TRIPS = 100;
    private static final int ROWS_FOR_GATHERING = 64;
    private static final int ROWS_FOR_STREAMING = 4;

    private final Program program;
    private final Crew crew;
    private final Interior interior;
    private final BiFunction<Program, Addressing, Forms> generator;
    private final Map<Addressing, Forms> anywhere = new ConcurrentHashMap<>();
    private final Map<Addressing, Forms> inside = new ConcurrentHashMap<>();
    private final double cost;
    private final int tileRows;

    CpuExecutable(Program program, BiFunction<Program, Addressing, Forms> generator, Crew crew) {
        this.program = program;
        this.crew = crew;
        this.interior = new Interior(program);
        this.generator = generator;
        this.cost = cost(program.body());
        this.tileRows = Statements.mayCrossRows(program) ? ROWS_FOR_GATHERING : ROWS_FOR_STREAMING;
    }

    /** Guesses how many statements one index runs. */
    private static double cost(List<Statement> statements) {
        double cost = 0;
        for (Statement statement : statements) {
            cost += 1 + cost(statement.body()) * (statement instanceof Statement.Loop ? GUESSED_TRIPS : 1);
        }
        return cost;
    }

    @Override
    public String source(Arguments arguments) {
        return program.toString();
    }

    @Override
    public Runnable launcher(String task, Arguments arguments) {
        return () -> {
            try (Loan loan = new Loan(program, arguments)) {
                run(loan.addressing(), loan.bindings(), arguments.extents());
            } catch (Fault fault) {
                throw fault.toException(task, program);
            }
        };
    }

    private void run(Addressing addressing, Bindings bindings, long[] extents) {
        double indices = (double) extents[0] * extents[1] * extents[2];
        int threads = cost * indices < SMALL_LAUNCH ? 1 : crew.size();
        Tiling tiling = Tiling.of(extents, tileRows, threads);
        Forms general = anywhere.computeIfAbsent(addressing, _ -> generator.apply(program, addressing));
        if (indices < WORTH_AN_INTERIOR || !interior.differs()) {
            crew.run(tiling, threads, member -> general.bind(bindings, member));
            return;
        }
        Forms special = inside.computeIfAbsent(addressing, _ -> generator.apply(interior.program(), addressing));
        crew.run(
                tiling,
                threads,
                member -> interior.choosing(
                        bindings.numbers(), special.bind(bindings, member), general.bind(bindings, member)));
    }
}
