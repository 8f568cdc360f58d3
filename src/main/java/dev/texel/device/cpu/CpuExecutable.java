package dev.texel.device.cpu;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.device.cpu.code.Bindings;
import dev.texel.device.cpu.code.Fault;
import dev.texel.device.spi.Executable;
import java.util.List;

/** A program as generated code. */
final class CpuExecutable implements Executable {
    /** Below this many statements in all, waking another thread costs more than it saves. */
    private static final double SMALL_LAUNCH = 200_000;

    private static final double GUESSED_TRIPS = 100;

    private final Program program;
    private final Crew crew;
    private final Forms forms;
    private final double cost;

    CpuExecutable(Program program, Forms forms, Crew crew) {
        this.program = program;
        this.crew = crew;
        this.forms = forms;
        this.cost = cost(program.body());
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
                run(loan.bindings(), arguments.extents());
            } catch (Fault fault) {
                throw fault.toException(task, program);
            }
        };
    }

    private void run(Bindings bindings, long[] extents) {
        int threads = cost * extents[0] * extents[1] * extents[2] < SMALL_LAUNCH ? 1 : crew.size();
        crew.run(Tiling.of(extents, threads), threads, member -> forms.bind(bindings, member));
    }
}
