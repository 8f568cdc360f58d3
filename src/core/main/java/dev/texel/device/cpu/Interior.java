package dev.texel.device.cpu;

import dev.texel.compiler.Pipeline;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Interval;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.TileIntervals.Formula;
import dev.texel.device.cpu.code.Routine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;

/**
 * The tiles in which no coordinate needs clamping, because they read nothing near a picture's edge. They run a variant
 * of the program without those clamps, from which the code for the border then folds away.
 */
final class Interior {
    private final Program whole;

    /** The values that are followed, with their places among the {@link TileIntervals}. */
    private final SequencedMap<Value, Integer> places = new LinkedHashMap<>();

    private final Set<Value> varying = new HashSet<>();
    private final List<Formula> uniformFormulas = new ArrayList<>();
    private final List<Formula> varyingFormulas = new ArrayList<>();
    private final List<Order> orders = new ArrayList<>();

    /** What each clamp gives in the interior. */
    private final Map<Value, Value> unclamped = new HashMap<>();

    /** The places of two values, of which the first is never the greater in the interior. */
    private record Order(int lower, int upper) {}

    Interior(Program whole) {
        this.whole = whole;
        for (int axis = 0; axis < TileIntervals.AXES; axis++) {
            places.put(whole.index(axis), axis);
            varying.add(whole.index(axis));
        }
        List<Statement> statements = Statement.all(whole.body()).toList();
        Set<Value> coordinates = coordinates(statements);
        for (Statement statement : statements) {
            if (statement instanceof Statement.Let(var temp)
                    && coordinates.contains(temp)
                    && temp.expression() instanceof Apply e
                    && e.operands().stream().allMatch(this::isFollowed)) {
                follow(temp, e);
            }
        }
        dropUnneededFormulas();
    }

    /** Every tile pays for the varying formulas, so only those on which some clamp depends are kept. */
    private void dropUnneededFormulas() {
        Set<Integer> needed = new HashSet<>();
        orders.forEach(order -> needed.addAll(List.of(order.lower, order.upper)));
        for (Formula formula : varyingFormulas.reversed()) {
            if (needed.contains(formula.result())) {
                needed.addAll(List.of(formula.a(), formula.b(), formula.c()));
            }
        }
        varyingFormulas.removeIf(formula -> !needed.contains(formula.result()));
    }

    /** Returns the values from which locations are computed. */
    private static Set<Value> coordinates(List<Statement> statements) {
        Set<Value> found = new HashSet<>();
        for (Statement statement : statements.reversed()) {
            statement.accessed().ifPresent(at -> found.addAll(at.operands()));
            if (statement instanceof Statement.Let(var temp) && found.contains(temp)) {
                found.addAll(statement.operands());
            }
        }
        return found;
    }

    private boolean isFollowed(Value value) {
        return value instanceof Value.Constant || value instanceof Value.Argument || places.containsKey(value);
    }

    private void follow(Value.Temp temp, Apply e) {
        List<Value> moving = e.operands().stream().filter(varying::contains).toList();
        if (moving.isEmpty() && !e.dividesIntegers() && !showsNanBits(e)) {
            uniformFormulas.add(formula(temp, e));
        } else if (!moving.isEmpty() && isWorthFollowing(e)) {
            varyingFormulas.add(formula(temp, e));
            varying.add(temp);
            if (moving.size() == 1 && e.type() == Type.INT && (e.op() == Op.MIN || e.op() == Op.MAX)) {
                unclamp(temp, e, moving.getFirst());
            }
        }
    }

    /**
     * Tells whether an operation's range shrinks with the tile. A tile is in the interior only if it passes every clamp
     * that is followed, so one clamp of a value that may be anything would leave no interior.
     */
    private static boolean isWorthFollowing(Apply e) {
        return e.type() != Type.LONG
                && e.operand(0).type() != Type.LONG
                && switch (e.op()) {
                    case ADD, SUBTRACT, MULTIPLY, FMA, NEGATE, MIN, MAX, FLOOR, CEIL, RINT, CONVERT -> true;
                    case ABS, LESS, LESS_OR_EQUAL, SELECT -> true;
                    case SHIFT_LEFT, SHIFT_RIGHT -> e.operand(1) instanceof Value.Constant;
                    case AND ->
                        e.operand(1) instanceof Value.Constant mask
                                && mask.type() == Type.INT
                                && Interval.roundsDown(mask.bits());
                    case DIVIDE -> e.type().isFloating();
                    default -> false;
                };
    }

    /** Tells whether a result may hold the bits of a NaN, on which the host and the generated code need not agree. */
    private static boolean showsNanBits(Apply e) {
        return (e.op() == Op.REINTERPRET || e.op() == Op.TO_HALF)
                && e.operand(0).type().isFloating();
    }

    private void unclamp(Value.Temp clamp, Apply e, Value free) {
        int limit = place(e.operand(free.equals(e.operand(0)) ? 1 : 0));
        orders.add(e.op() == Op.MIN ? new Order(place(free), limit) : new Order(limit, place(free)));
        unclamped.put(clamp, free);
    }

    private Formula formula(Value.Temp temp, Apply e) {
        int a = place(e.operand(0));
        int b = place(e.operand(Math.min(1, e.operands().size() - 1)));
        int c = place(e.operands().getLast());
        return new Formula(e.op(), e.operand(0).type(), e.type(), place(temp), a, b, c);
    }

    private int place(Value value) {
        return places.computeIfAbsent(value, _ -> places.size());
    }

    boolean hasClampsToDrop() {
        return !orders.isEmpty();
    }

    Program program() {
        return Pipeline.CPU.interior(whole, unclamped);
    }

    TileIntervals newIntervals() {
        return new TileIntervals(List.copyOf(places.keySet()), uniformFormulas, varyingFormulas);
    }

    /** Returns a routine for one thread, which runs {@code inside} in the interior and {@code elsewhere} outside it. */
    Routine choosing(TileIntervals intervals, long[] arguments, Routine inside, Routine elsewhere) {
        intervals.bind(arguments);
        return (x, y, z, width, height) -> {
            intervals.measure(x, y, z, width, height);
            boolean isInside = true;
            for (int i = 0; isInside && i < orders.size(); i++) {
                isInside = intervals.isAtMost(orders.get(i).lower, orders.get(i).upper);
            }
            (isInside ? inside : elsewhere).run(x, y, z, width, height);
        };
    }
}
