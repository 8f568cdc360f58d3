package dev.texel.device.cpu;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.data.memory.HostDevice;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Fault;
import dev.texel.device.cpu.code.RoutineArguments;
import dev.texel.device.cpu.code.Statements;
import dev.texel.device.spi.Executable;
import dev.texel.device.spi.LaunchData;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A program as generated code. */
final class CpuExecutable implements Executable {
    /** Below this many statements in all, waking another thread costs more than it saves. */
    private static final double SMALL_LAUNCH = 200_000;

    private static final double GUESSED_TRIPS = 100;
    private static final int ROWS_FOR_GATHERING = 64;
    private static final int ROWS_FOR_STREAMING = 4;

    private final Program program;
    private final WorkerPool workers;
    private final HostDevice device;
    private final Function<Addressing, Code> generator;
    private final Map<Addressing, Code> generated = new ConcurrentHashMap<>();
    private final double cost;
    private final int tileRows;

    CpuExecutable(Program program, Function<Addressing, Code> generator, WorkerPool workers, HostDevice device) {
        this.program = program;
        this.workers = workers;
        this.device = device;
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
            LaunchData.require(task, program, arguments);
            try (MemoryLease lease = new MemoryLease(program, arguments, device)) {
                run(
                        task,
                        generated.computeIfAbsent(lease.addressing(), generator),
                        lease.arguments(),
                        arguments.extents());
            } catch (Fault fault) {
                throw fault.toException(task, program);
            }
        };
    }

    private void run(String task, Code code, RoutineArguments arguments, long[] extents) {
        int threads = cost * extents[0] * extents[1] * extents[2] < SMALL_LAUNCH ? 1 : workers.size();
        WorkGroup group = program.group();
        Tiling tiling = group == null ? Tiling.of(extents, tileRows, threads) : Tiling.ofGroups(extents, group);
        workers.run(task, tiling, threads, worker -> code.bind(arguments, worker));
    }
}
