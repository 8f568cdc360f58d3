package dev.texel.device.cpu;

import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.compiler.pass.BarrierPhases;
import dev.texel.device.cpu.code.Fault;
import dev.texel.device.cpu.code.LocalArrays;
import dev.texel.device.cpu.code.Routine;
import dev.texel.device.cpu.code.RoutineArguments;
import dev.texel.device.cpu.code.Safepoint;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;

/** The code of a program of work-groups. Its routines take the index of one group, and run it from phase to phase. */
final class GroupCode implements Code {
    /**
     * About what the JIT spends on a statement's vector code. A work-group's code is often unrolled to thousands of
     * them, so it first runs as scalar code for as long as that would take.
     */
    private static final long NANOS_PER_STATEMENT = 2_000_000;

    private final DeferringExecutor vectorizer;
    private final WorkGroup group;
    private final PhasePrograms programs;
    private final List<Code> phases;
    /** For each worker, the memory of the group that it is running. */
    private final Map<Integer, LocalArrays> scratches = new ConcurrentHashMap<>();

    GroupCode(Program program, WorkGroup group, Executor background, BiFunction<Program, Executor, Code> generator) {
        this.vectorizer = new DeferringExecutor(
                background, NANOS_PER_STATEMENT * Statement.all(program.body()).count());
        this.group = group;
        this.programs = new PhasePrograms(program, group);
        this.phases = programs.programs().stream()
                .map(phase -> generator.apply(phase, vectorizer))
                .toList();
    }

    @Override
    public Routine bind(RoutineArguments arguments, int worker) {
        LocalArrays scratch = scratches.computeIfAbsent(worker, _ -> programs.newScratch());
        RoutineArguments withScratch = arguments.with(scratch);
        List<Routine> routines =
                phases.stream().map(phase -> phase.bind(withScratch, worker)).toList();
        Routine routine = (x, y, z, _, _) -> run(routines, scratch, x, y, z);
        // The JIT's time does not shrink with more workers, so only the first one's counts.
        return worker == 0 ? timed(routine) : routine;
    }

    private Routine timed(Routine routine) {
        return (x, y, z, width, height) -> {
            long start = System.nanoTime();
            routine.run(x, y, z, width, height);
            vectorizer.noteWork(System.nanoTime() - start);
        };
    }

    private void run(List<Routine> routines, LocalArrays scratch, long x, int y, int z) {
        scratch.clear(group.localBytes());
        for (int phase = 0; phase != BarrierPhases.END; phase = agreedNext(scratch)) {
            Safepoint.poll();
            Routine routine = routines.get(phase);
            for (int slice = z * group.depth(); slice < (z + 1) * group.depth(); slice++) {
                routine.run(x * group.width(), y * group.height(), slice, group.width(), group.height());
            }
        }
    }

    private int agreedNext(LocalArrays scratch) {
        int next = programs.next(scratch, 0);
        for (int item = 1; item < group.items(); item++) {
            int other = programs.next(scratch, item);
            if (other != next) {
                throw Fault.at(programs.siteBefore(Math.max(next, other)));
            }
        }
        return next;
    }
}
