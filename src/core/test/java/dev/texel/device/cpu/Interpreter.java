package dev.texel.device.cpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.PrivateCells;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.pass.BarrierPhases;
import dev.texel.compiler.pass.Privatization;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program that does not fail in the plainest way, as the measure of the generated code. It also holds the
 * program to the rules that a GPU would break silently: accesses are in range, and wide stores aligned.
 */
public final class Interpreter {
    private final Arguments arguments;
    private final long[] index = new long[3];
    private Map<Integer, Long> cells = new HashMap<>();
    private MemorySegment local = MemorySegment.NULL;

    /** What an earlier index left here stays, as it may on a device. */
    private final Map<List<Long>, Long> privateCells = new HashMap<>();

    private PrivateCells privateSizes = PrivateCells.NONE;

    private Interpreter(Arguments arguments) {
        this.arguments = arguments;
    }

    public static void run(Program program, Arguments arguments) {
        new Interpreter(arguments).runAll(program, arguments.extents());
    }

    /** Tiles a program and runs that. Like a GPU's grid, it has more runs than it needs along each axis. */
    public static void runTiled(Program program, Arguments arguments, Tile tile) {
        long[] runs = {1, 1, 1};
        for (int axis = 0; axis < program.dimensions(); axis++) {
            runs[axis] = Math.ceilDiv(arguments.extents()[axis], tile.side(axis)) + 1;
        }
        new Interpreter(arguments).runAll(Pipeline.CUDA.tile(program, tile), runs);
    }

    /** Compiles a task with the model for its fetches, and runs it tiled. */
    public static void runTiled(Task task, Tile tile) {
        for (Launch launch : Launch.of(task)) {
            CompiledKernel kernel = CompiledKernel.of(task.name(), launch, Target.MODEL, Pipeline.CUDA);
            runTiled(
                    kernel.program(),
                    kernel.bind(task.name(), launch).orElseThrow().arguments(),
                    tile);
        }
    }

    /** Does the same with private bins for every buffer that can have them, in blocks of 2 x 2 x 2 threads. */
    public static void runPrivatized(Task task, Tile tile, Tile repeats) {
        for (Launch launch : Launch.of(task)) {
            CompiledKernel kernel = CompiledKernel.of(task.name(), launch, Target.MODEL, Pipeline.CUDA);
            Arguments arguments = kernel.bind(task.name(), launch).orElseThrow().arguments();
            Program program = kernel.program();
            List<Privatization.Bins> bins = Privatization.candidates(program).stream()
                    .map(slot -> new Privatization.Bins(slot, (int) arguments.memories()[slot].width() + 3))
                    .toList();
            int dimensions = program.dimensions();
            Tile block = new Tile(2, dimensions > 1 ? 2 : 1, dimensions > 2 ? 2 : 1);
            Program grouped = Pipeline.CUDA.privatize(Pipeline.CUDA.tile(program, tile), bins, block, repeats);
            long[] blocks = IntStream.range(0, 3)
                    .mapToLong(axis -> Math.ceilDiv(
                            arguments.extents()[axis], tile.side(axis) * block.side(axis) * repeats.side(axis)))
                    .toArray();
            new Interpreter(arguments).runGroups(grouped, block, blocks);
        }
    }

    /** Every barrier is outside all loops, so the phases follow in their order. */
    private void runGroups(Program program, Tile block, long[] blocks) {
        List<List<Statement>> phases = new BarrierPhases(program.body()).phases();
        privateSizes = program.privateCells();
        local = MemorySegment.ofArray(
                new long[Objects.requireNonNull(program.group()).localBytes() / Long.BYTES]);
        for (long number = 0; number < blocks[0] * blocks[1] * blocks[2]; number++) {
            local.fill((byte) -1);
            List<Map<Integer, Long>> threads = Stream.<Map<Integer, Long>>generate(HashMap::new)
                    .limit(block.places())
                    .toList();
            for (List<Statement> phase : phases) {
                for (int thread = 0; thread < threads.size(); thread++) {
                    index[0] = number % blocks[0] * block.width() + thread % block.width();
                    index[1] =
                            number / blocks[0] % blocks[1] * block.height() + thread / block.width() % block.height();
                    index[2] = number / (blocks[0] * blocks[1]) * block.depth()
                            + thread / (block.width() * block.height());
                    cells = threads.get(thread);
                    run(phase);
                }
            }
        }
    }

    private void runAll(Program program, long[] runs) {
        privateSizes = program.privateCells();
        for (index[2] = 0; index[2] < runs[2]; index[2]++) {
            for (index[1] = 0; index[1] < runs[1]; index[1]++) {
                for (index[0] = 0; index[0] < runs[0]; index[0]++) {
                    cells.clear();
                    run(program.body());
                }
            }
        }
    }

    /** Returns the label of the jump that ended the statements, if one did. */
    private @Nullable Label run(List<Statement> statements) {
        for (Statement statement : statements) {
            Label target = run(statement);
            if (target != null) {
                return target;
            }
        }
        return null;
    }

    private @Nullable Label run(Statement statement) {
        Label target = null;
        switch (statement) {
            case Statement.Let(var temp) -> cells.put(temp.id(), evaluate(temp.expression()));
            case Statement.Assign(var variable, var value) -> cells.put(variable.id(), bits(value));
            case Statement.Store(var at, var values)
            when at.isPrivate() -> privateCells.put(cell(at), bits(values.getFirst()));
            case Statement.Store(var at, var values) -> store(at, values);
            case Statement.AtomicAdd(var at, var value) -> store(at, 0, load(at) + bits(value));
            case Statement.If(var condition, var body) -> target = bits(condition) != 0 ? run(body) : null;
            case Statement.Block(var label, var body) -> {
                Label to = run(body);
                target = label.equals(to) ? null : to;
            }
            case Statement.Loop(var label, var body) -> {
                do {
                    target = run(body);
                } while (label.equals(target));
            }
            case Statement.Jump(var label) -> target = label;
            case Statement.Fail _ -> throw new AssertionError("the program fails");
            case Statement.Poll _ -> {}
            case Statement.Barrier _ -> throw new AssertionError("work-groups are never tiled");
        }
        return target;
    }

    private long evaluate(Expression expression) {
        return switch (expression) {
            case Expression.Apply e -> {
                long[] in = e.operands().stream().mapToLong(this::bits).toArray();
                yield Evaluator.apply(
                        e.op(),
                        e.operand(0).type(),
                        e.type(),
                        in[0],
                        in[Math.min(1, in.length - 1)],
                        in[in.length - 1]);
            }
            case Expression.Read(var variable) -> cells.getOrDefault(variable.id(), 0L);
            case Expression.Lookup(var which, var options) -> bits(options.get((int) bits(which)));
            case Expression.Load(var at) when at.isPrivate() -> privateCells.getOrDefault(cell(at), -1L);
            case Expression.Load(var at) -> load(at);
            case Expression.Check check -> bits(check.value());
            default -> throw new AssertionError(expression);
        };
    }

    private long bits(Value value) {
        return switch (value) {
            case Value.Constant constant -> constant.bits();
            case Value.Argument argument -> arguments.scalars()[argument.slot()];
            case Value.Index i -> index[i.axis()];
            case Value.Extent extent -> arguments.extents()[extent.axis()];
            case Value.Temp temp -> Objects.requireNonNull(cells.get(temp.id()), "a temp is out of scope");
        };
    }

    private List<Long> cell(Location at) {
        return List.of((long) at.bytes(), Objects.checkIndex(bits(at.x()), privateSizes.of(at.type())));
    }

    private Memory memory(Location at) {
        return arguments
                .memories()[at.memory().slots().get((int) bits(at.memory().index()))];
    }

    /** Returns where one of several values that lie side by side is, in bytes from the start of its row. */
    private long offset(Location at, int position) {
        int elementBytes = at.isLocal() ? at.bytes() : memory(at).elementBytes();
        return bits(at.x()) * elementBytes + (bits(at.part()) + position) * at.bytes();
    }

    private MemorySegment row(Location at) {
        if (at.isLocal()) {
            return local;
        }
        Memory memory = memory(at);
        int y = Memory.checkIndex((int) bits(at.y()), memory.height());
        int z = Memory.checkIndex((int) bits(at.z()), memory.depth());
        int bytes = memory.elementBytes();
        return memory.residency().forWriting().asSlice(memory.element(0, y, z) * bytes, memory.width() * bytes);
    }

    private long load(Location at) {
        long offset = offset(at, 0);
        return switch (at.bytes()) {
            case 1 -> Byte.toUnsignedLong(row(at).get(JAVA_BYTE, offset));
            case 2 -> Short.toUnsignedLong(row(at).get(JAVA_SHORT, offset));
            case 4 -> row(at).get(JAVA_INT, offset);
            default -> row(at).get(JAVA_LONG, offset);
        };
    }

    private void store(Location at, List<Value> values) {
        int bytes = values.size() * at.bytes();
        if (offset(at, 0) % bytes != 0) {
            throw new AssertionError("a store of %d bytes is at %d".formatted(bytes, offset(at, 0)));
        }
        for (int position = 0; position < values.size(); position++) {
            store(at, position, bits(values.get(position)));
        }
    }

    private void store(Location at, int position, long value) {
        long offset = offset(at, position);
        switch (at.bytes()) {
            case 1 -> row(at).set(JAVA_BYTE, offset, (byte) value);
            case 2 -> row(at).set(JAVA_SHORT, offset, (short) value);
            case 4 -> row(at).set(JAVA_INT, offset, (int) value);
            default -> row(at).set(JAVA_LONG, offset, value);
        }
    }
}
