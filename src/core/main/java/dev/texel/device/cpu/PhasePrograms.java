package dev.texel.device.cpu;

import dev.texel.compiler.Pipeline;
import dev.texel.compiler.analysis.IncomingVariables;
import dev.texel.compiler.analysis.InductionVariable;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.compiler.pass.BarrierPhases;
import dev.texel.compiler.pass.DeadCode;
import dev.texel.compiler.pass.Rewriter;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;

/**
 * A program of work-groups as ordinary programs, one for each {@linkplain BarrierPhases phase}. Each runs over a whole
 * group before the next starts.
 *
 * <p>A group's scratch memory holds its local memory, and then a row of cells for each variable that outlives a phase,
 * with a cell for each item. Each private cell has such a row too, the longs first. The programs reach it through a
 * further memory slot for each size in {@link #WIDTHS}.
 */
final class PhasePrograms {
    static final List<Integer> WIDTHS = List.of(Byte.BYTES, Short.BYTES, Integer.BYTES, Long.BYTES);

    private final Program whole;
    private final WorkGroup group;
    private final BarrierPhases cut;
    /** Where the row of each variable starts. */
    private final SequencedMap<Variable, Integer> rows = new LinkedHashMap<>();

    private final int privateStart;
    private int scratchBytes;

    PhasePrograms(Program whole, WorkGroup group) {
        this.whole = whole;
        this.group = group;
        this.cut = new BarrierPhases(whole.body());
        this.scratchBytes = group.localBytes();
        addRow(cut.next());
        cut.phases().forEach(phase -> IncomingVariables.of(phase).forEach(this::addRow));
        this.privateStart = scratchBytes;
        this.scratchBytes += group.items() * whole.privateCells().bytes();
    }

    private void addRow(Variable variable) {
        if (rows.putIfAbsent(variable, scratchBytes) == null) {
            scratchBytes += Math.ceilDiv(group.items() * cellBytes(variable), Long.BYTES) * Long.BYTES;
        }
    }

    private static int cellBytes(Variable variable) {
        return variable.type().bits() / Byte.SIZE;
    }

    int scratchBytes() {
        return scratchBytes;
    }

    /** Returns the phase with which an item goes on, or {@link BarrierPhases#END}. */
    int next(MemorySegment scratch, int item) {
        return scratch.get(ValueLayout.JAVA_INT, group.localBytes() + (long) item * Integer.BYTES);
    }

    /** Returns the site of the barrier before a phase. */
    int siteBefore(int phase) {
        return cut.sites().get(phase - 1);
    }

    List<Program> programs() {
        List<Program.MemorySlot> memories = new ArrayList<>(whole.memories());
        WIDTHS.forEach(bytes -> memories.add(new Program.MemorySlot(bytes, true, true, false)));
        return cut.phases().stream()
                .map(phase -> Pipeline.CPU.after("BarrierPhases", DeadCode.remove(new ToScratch().of(phase))))
                .map(body -> new Program(
                        whole.dimensions(),
                        whole.indexType(),
                        whole.arguments(),
                        memories,
                        whole.textures(),
                        whole.sites(),
                        body))
                .toList();
    }

    /** Loads an item's variables before a phase, and stores them after it. */
    private final class ToScratch extends Rewriter {
        List<Statement> of(List<Statement> phase) {
            Set<Variable> assigned = InductionVariable.assignsIn(phase).keySet();
            Set<Variable> incoming = IncomingVariables.of(phase);
            return code.nested(() -> {
                // One that is assigned on some paths alone must keep its value on the others.
                rows.keySet().stream()
                        .filter(old -> incoming.contains(old) || (assigned.contains(old) && !old.equals(cut.next())))
                        .forEach(this::load);
                if (copy(phase)) {
                    rows.keySet().stream().filter(assigned::contains).forEach(this::store);
                }
            });
        }

        private void load(Variable old) {
            Value bits = code.let(new Expression.Load(cell(old)));
            Value value = old.type() == Type.BOOL
                    ? code.apply(Op.EQUAL, bits, Value.of(1))
                    : old.type().isFloating() ? code.apply(Op.REINTERPRET, bits) : bits;
            code.add(new Statement.Assign(variable(old), value));
        }

        private void store(Variable old) {
            Value value = code.read(variable(old));
            Value bits = old.type() == Type.BOOL
                    ? code.select(value, Value.of(1), Value.of(0))
                    : old.type().isFloating() ? code.apply(Op.REINTERPRET, value) : value;
            code.add(new Statement.Store(cell(old), List.of(bits)));
        }

        private Location cell(Variable old) {
            Value first = Value.of(Objects.requireNonNull(rows.get(old)) / cellBytes(old));
            return place(Location.local(code.apply(Op.ADD, group.localIndex(code), first), cellBytes(old)));
        }

        @Override
        protected Location place(Location at) {
            if (at.isPrivate()) {
                int before = at.type().isWide()
                        ? 0
                        : group.items() * whole.privateCells().longs() * Long.BYTES;
                Value first =
                        code.apply(Op.ADD, group.localIndex(code), Value.of((privateStart + before) / at.bytes()));
                Value row = code.apply(Op.MULTIPLY, at.x(), Value.of(group.items()));
                return place(Location.local(code.apply(Op.ADD, first, row), at.bytes()));
            }
            Pick memory = at.isLocal() ? Pick.of(whole.memories().size() + WIDTHS.indexOf(at.bytes())) : at.memory();
            return new Location(memory, at.x(), at.y(), at.z(), at.part(), at.bytes());
        }
    }
}
