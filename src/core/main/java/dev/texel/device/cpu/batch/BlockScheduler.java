package dev.texel.device.cpu.batch;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.device.cpu.batch.Plan.Kind;
import dev.texel.device.cpu.code.Statements;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the statements of a basic block into few stages. Each statement gets a level, and successive levels cycle
 * through the kinds of stage. Accesses to memory go as early as they can, so that they share a loop. Arithmetic goes as
 * late as it can, so that it stays in registers.
 */
final class BlockScheduler {
    private static final List<Kind> ROUND = List.of(Kind.ONCE, Kind.VECTOR, Kind.LANES, Kind.ROWS);

    private final Value mask;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<Value, Entry> definitions = new HashMap<>();
    private final Map<Variable, Entry> lastTouch = new HashMap<>();
    private @Nullable Entry lastPrivate;
    private int effectLevel;

    private static final class Entry {
        private final Statement statement;
        private final Kind kind;
        private final List<Entry> after;
        private int level;
        private int firstUse = Integer.MAX_VALUE;

        Entry(Statement statement, Kind kind, List<Entry> after) {
            this.statement = statement;
            this.kind = kind;
            this.after = after;
        }
    }

    BlockScheduler(Value mask) {
        this.mask = mask;
    }

    int size() {
        return entries.size();
    }

    void add(Statement statement, Kind kind) {
        Entry entry = new Entry(statement, kind, new ArrayList<>());
        statement.operands().stream()
                .map(definitions::get)
                .filter(Objects::nonNull)
                .forEach(entry.after::add);
        Statements.variable(statement)
                .map(variable -> lastTouch.put(variable, entry))
                .ifPresent(entry.after::add);
        if (statement.accessed().filter(Location::isPrivate).isPresent()) {
            Optional.ofNullable(lastPrivate).ifPresent(entry.after::add);
            lastPrivate = entry;
        }
        boolean ordered = kind != Kind.VECTOR && hasEffect(statement);
        int earliest = entry.after.stream().mapToInt(other -> other.level).reduce(ordered ? effectLevel : 0, Math::max);
        entry.level = earliest + Math.floorMod(ROUND.indexOf(kind) - earliest, ROUND.size());
        effectLevel = ordered ? entry.level : effectLevel;
        if (statement instanceof Statement.Let(var temp)) {
            definitions.put(temp, entry);
        }
        entries.add(entry);
    }

    /** Tells whether a statement touches memory, may fail, or relies on a check. All such keep their order. */
    private static boolean hasEffect(Statement statement) {
        if (!(statement instanceof Statement.Let(var temp))) {
            return !(statement instanceof Statement.Assign);
        }
        return switch (temp.expression()) {
            case Expression.Load _, Expression.Check _ -> true;
            case Expression.Apply e -> e.dividesIntegers();
            default -> false;
        };
    }

    List<Plan> stages() {
        SortedMap<Integer, List<Statement>> levels = new TreeMap<>();
        for (Entry entry : entries.reversed()) {
            if (entry.kind == Kind.VECTOR && entry.firstUse != Integer.MAX_VALUE) {
                entry.level = entry.firstUse - Math.floorMod(entry.firstUse - entry.level, ROUND.size());
            }
            entry.after.forEach(other -> other.firstUse = Math.min(other.firstUse, entry.level));
            levels.computeIfAbsent(entry.level, _ -> new ArrayList<>()).add(entry.statement);
        }
        List<Plan> stages = new ArrayList<>();
        levels.forEach((level, statements) -> {
            Kind kind = ROUND.get(level % ROUND.size());
            StageCutting.cut(kind, statements.reversed()).forEach(part -> stages.add(new Plan.Stage(kind, mask, part)));
        });
        return stages;
    }
}
