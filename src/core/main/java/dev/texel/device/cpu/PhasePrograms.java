package dev.texel.device.cpu;

import dev.texel.compiler.Pipeline;
import dev.texel.compiler.analysis.IncomingVariables;
import dev.texel.compiler.analysis.InductionVariable;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.compiler.pass.BarrierPhases;
import dev.texel.compiler.pass.DeadCode;
import dev.texel.compiler.pass.Rewriter;
import dev.texel.device.cpu.code.LocalArrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A program of work-groups as ordinary programs, one for each {@linkplain BarrierPhases phase}. Each runs over a whole
 * group before the next starts.
 *
 * <p>A group's scratch memory holds its local memory, and then a row of cells for each variable that outlives a phase,
 * with a cell for each item. Each private cell has such a row too, the longs first. The programs reach all of it as
 * local memory.
 */
final class PhasePrograms {
    private final Program whole;
    private final WorkGroup group;
    private final BarrierPhases cut;
    /** Where the row of each variable starts. */
    private final SequencedMap<Variable, Integer> rows = new LinkedHashMap<>();

    private final int privateStart;
    private final List<Program> programs;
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
        this.programs = rewritePhases();
    }

    private void addRow(Variable variable) {
        if (rows.putIfAbsent(variable, scratchBytes) == null) {
            scratchBytes += Math.ceilDiv(group.items() * cellBytes(variable), Long.BYTES) * Long.BYTES;
        }
    }

    private static int cellBytes(Variable variable) {
        return variable.type().bits() / Byte.SIZE;
    }

    LocalArrays newScratch() {
        Set<Integer> widths = programs.stream()
                .flatMap(program -> Statement.all(program.body()))
                .flatMap(statement -> statement.accessed().stream())
                .filter(Location::isLocal)
                .map(Location::bytes)
                .collect(Collectors.toSet());
        return new LocalArrays(scratchBytes, widths);
    }

    /** Returns the phase with which an item goes on, or {@link BarrierPhases#END}. */
    int next(LocalArrays scratch, int item) {
        return scratch.intAt(group.localBytes() / Integer.BYTES + item);
    }

    /** Returns the site of the barrier before a phase. */
    int siteBefore(int phase) {
        return cut.sites().get(phase - 1);
    }

    /** Returns the programs of the phases, of which a group starts with the first. */
    List<Program> programs() {
        return programs;
    }

    private List<Program> rewritePhases() {
        return cut.phases().stream()
                .map(phase -> Pipeline.CPU.after("BarrierPhases", DeadCode.remove(new ToScratch().of(phase))))
                .map(body -> new Program(
                        whole.dimensions(),
                        whole.indexType(),
                        whole.arguments(),
                        whole.memories(),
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
            Value start = Value.of(Objects.requireNonNull(rows.get(old)) / cellBytes(old));
            return Location.local(code.apply(Op.ADD, group.localIndex(code), start), cellBytes(old));
        }

        @Override
        protected Location place(Location at) {
            if (at.isPrivate()) {
                int before = at.type().isWide()
                        ? 0
                        : group.items() * whole.privateCells().longs() * Long.BYTES;
                Value start =
                        code.apply(Op.ADD, group.localIndex(code), Value.of((privateStart + before) / at.bytes()));
                Value row = code.apply(Op.MULTIPLY, at.x(), Value.of(group.items()));
                return Location.local(code.apply(Op.ADD, start, row), at.bytes());
            }
            return at;
        }
    }
}
