package dev.texel.device.cpu.batch;

import dev.texel.compiler.analysis.Divergence;
import dev.texel.compiler.ir.PrivateCells;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.device.cpu.code.RoutineArguments;
import dev.texel.device.cpu.code.Statements;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Where a {@link Batch} keeps the values that outlive a stage. One that varies has a column, which is used again once
 * the value is dead, within a stage too, so that the columns stay in the nearest cache. Any other has a place among
 * the numbers.
 */
final class BatchLayout {
    private final Divergence divergence;
    private final PrivateCells privateCells;
    private final Map<Value, LiveRange> liveRanges = new LinkedHashMap<>();
    private final Map<Value, Placement> temps = new HashMap<>();
    private final Map<Variable, Placement> variables = new HashMap<>();
    private final BitSet narrow = new BitSet();
    private final BitSet wide = new BitSet();
    private int narrowColumns;
    private int wideColumns;
    private int numbers;
    private int now;
    private int stageStart;

    /** Where a value is kept: a place among the numbers, or if it varies a column of ints or of longs. */
    record Placement(Type type, boolean varies, int place) {}

    /** The statements between which a temp is needed. */
    private static final class LiveRange {
        private final Value value;
        private final int start;
        private int end;
        private boolean leavesItsStage;

        LiveRange(Value value, int start) {
            this.value = value;
            this.start = start;
            this.end = start;
        }
    }

    BatchLayout(Program program, Divergence divergence, List<Plan> plan) {
        this.divergence = divergence;
        this.privateCells = program.privateCells();
        this.numbers = RoutineArguments.count(program) + Batch.CORNER_NUMBERS;
        for (int axis = 0; axis < 2; axis++) {
            temps.put(new Value.Index(Type.INT, axis), allocate(Type.INT, true));
        }
        trace(plan);
        allocateTemps();
    }

    /** Tells whether a temp is needed outside its own stage. */
    boolean keeps(Value.Temp temp) {
        return temps.containsKey(temp);
    }

    /** Returns the placement of any value but a constant. */
    Placement of(Value value) {
        return value instanceof Value.Argument(var type, int slot)
                ? new Placement(type, false, slot)
                : Objects.requireNonNull(temps.get(value));
    }

    Placement of(Variable variable) {
        return Objects.requireNonNull(variables.get(variable));
    }

    /** Returns the first cell of private memory of a type. Each cell is a column, and they follow all the others. */
    Placement firstPrivate(Type type) {
        return new Placement(type, true, type.isWide() ? wideColumns : narrowColumns);
    }

    boolean varies(Value value) {
        return divergence.varies(value);
    }

    Batch newBatch() {
        return new Batch(numbers, narrowColumns + privateCells.ints(), wideColumns + privateCells.longs());
    }

    private void trace(List<Plan> steps) {
        for (Plan step : steps) {
            stageStart = ++now;
            switch (step) {
                case Plan.Stage stage -> {
                    use(stage.mask());
                    stage.statements().forEach(this::trace);
                }
                case Plan.Guard guard -> {
                    use(guard.condition());
                    trace(guard.steps());
                }
                case Plan.Repeat repeat -> traceLoop(repeat);
                case Plan.Again _ -> {}
            }
        }
    }

    /** What a loop takes from outside must last for all of its trips. */
    private void traceLoop(Plan.Repeat repeat) {
        int start = now;
        List<LiveRange> outer = new ArrayList<>(liveRanges.values());
        trace(repeat.steps());
        outer.stream().filter(range -> range.end > start).forEach(range -> range.end = now + 1);
    }

    private void trace(Statement statement) {
        now++;
        statement.operands().forEach(this::use);
        Statements.variable(statement)
                .ifPresent(variable -> variables.computeIfAbsent(
                        variable, _ -> allocate(variable.type(), divergence.varies(variable))));
        if (statement instanceof Statement.Let(var temp)) {
            liveRanges.put(temp, new LiveRange(temp, now));
        }
    }

    private void use(Value value) {
        LiveRange range = liveRanges.get(value);
        if (range != null) {
            range.end = now;
            range.leavesItsStage |= range.start < stageStart;
        }
    }

    /** A result may take the column of its own operand or mask, since a stage reads those before it writes a lane. */
    private void allocateTemps() {
        Queue<LiveRange> alive = new PriorityQueue<>(Comparator.comparingInt(range -> range.end));
        for (LiveRange range : liveRanges.values()) {
            while (!alive.isEmpty() && alive.element().end <= range.start) {
                Placement free = of(alive.remove().value);
                (free.type.isWide() ? wide : narrow).clear(free.place);
            }
            if (range.leavesItsStage) {
                temps.put(range.value, allocate(range.value.type(), varies(range.value)));
                if (varies(range.value)) {
                    alive.add(range);
                }
            }
        }
    }

    private Placement allocate(Type type, boolean varies) {
        if (!varies) {
            return new Placement(type, false, numbers++);
        }
        BitSet taken = type.isWide() ? wide : narrow;
        int column = taken.nextClearBit(0);
        taken.set(column);
        narrowColumns = Math.max(narrowColumns, narrow.length());
        wideColumns = Math.max(wideColumns, wide.length());
        return new Placement(type, true, column);
    }
}
