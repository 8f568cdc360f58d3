package dev.texel.compiler.front;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Interval;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Site;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.data.Component;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.launch.Space;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Refuses a kernel that stores an integer in an image of integers by way of a float, unless that is sure to be harmless.
 * Java widens silently, and the image then takes a count of 1,000 for a thousand times white, or gets it rounded.
 * It also refuses a float whose {@linkplain CountGains gain} shows it to be a count still, such as {@code count + 24f}.
 */
final class WidenedIntegers {
    private static final int LARGEST_EXACT_IN_FLOAT = 1 << 24;

    /** How many operations back the range of an integer is followed. */
    private static final int DEEPEST = 8;

    private final Translation translation;
    private final CountGains gains = new CountGains();
    private final Map<Value, Widening> widenings = new HashMap<>();
    private final List<FloatStore> stores = new ArrayList<>();
    private final Map<Variable, List<Value>> assigned = new HashMap<>();
    private final Set<Value> compared = new HashSet<>();
    private final Map<Value, Interval> ranges = new HashMap<>();
    private final List<RequiredRange> required = new ArrayList<>();

    private record Widening(Value integer, CallChain position) {}

    private record FloatStore(Component component, Value value, CallChain position) {}

    WidenedIntegers(Translation translation) {
        this.translation = translation;
    }

    /** Compiles a cast. The library's own, as in {@code Image.get}, give what the user asked for. */
    Value cast(Value value, Type to) {
        return Site.isLibrary(translation.here().owner().getName())
                ? translation.code.convert(value, to)
                : convert(value, to);
    }

    /** Compiles a conversion that the user may not have meant. */
    Value convert(Value value, Type to) {
        Value converted = translation.code.convert(value, to);
        if (to.isFloating() && !value.type().isFloating() && converted instanceof Value.Temp) {
            gains.noteWidened(converted, translation.here());
            widenings.put(converted, new Widening(value, translation.here()));
        }
        return converted;
    }

    /** Notes that a channel of this component was read as the number that it stores. */
    void noteUnscaled(Symbol component, Value number) {
        if (component instanceof Symbol.Host(var path) && path.sample() instanceof Component type) {
            if (number.type().isFloating()) {
                gains.noteWidened(number, translation.here());
            } else if (type.isScaled()) {
                gains.noteSmallChannel(number);
            }
        }
    }

    /** Notes that a float is converted to a channel of this component. */
    void noteStore(Symbol component, Value value) {
        for (Symbol option : component.options()) {
            if (option instanceof Symbol.Host(var path) && path.sample() instanceof Component type && !type.isFloat()) {
                stores.add(new FloatStore(type, value, translation.here()));
                translation.onUndo(stores::removeLast);
            }
        }
    }

    /**
     * Checks the stores of a finished body. Only then is it known what each variable may hold.
     *
     * @return what is left for each launch to show, such as that {@code x + y} is small
     */
    List<RequiredRange> check(List<Statement> body) {
        Statement.visit(body, statement -> {
            if (statement instanceof Statement.Assign(var variable, var value)) {
                assigned.computeIfAbsent(variable, _ -> new ArrayList<>()).add(value);
            } else if (statement instanceof Statement.Let(var temp)
                    && temp.expression() instanceof Expression.Apply e
                    && e.op().isComparison()) {
                compared.addAll(e.operands());
            }
        });
        stores.forEach(this::check);
        List<FloatStore> scaled =
                stores.stream().filter(store -> store.component().isScaled()).toList();
        if (!scaled.isEmpty()) {
            gains.follow(body);
            scaled.forEach(this::checkGain);
        }
        return List.copyOf(required);
    }

    private void check(FloatStore store) {
        Component component = store.component();
        List<Value> floats = sources(store.value());
        if (component.isScaled()
                && floats.stream().allMatch(Value.Constant.class::isInstance)
                && floats.stream().anyMatch(constant -> isCount((Value.Constant) constant, component))) {
            throw refuse(component, store.position());
        }
        int limit = component.isScaled() ? 1 : LARGEST_EXACT_IN_FLOAT;
        for (Value value : floats) {
            // A float that is tested may be passed on only where it is harmless, as a sine passes on its zero.
            boolean guarded = floats.size() > 1 && compared.contains(value);
            if (!guarded && widenings.get(value) instanceof Widening(var integer, var position)) {
                for (Value source : sources(integer)) {
                    Interval range = range(source, DEEPEST);
                    if (range.least() < -limit || range.most() > limit) {
                        leaveToLaunch(source, limit, refuse(component, position));
                    }
                }
            }
        }
    }

    private void checkGain(FloatStore store) {
        Value wrong = gains.passesWhite(store.value());
        if (!wrong.equals(Value.FALSE)) {
            // This asks 0 to be below 1, or below 0, which no launch can show.
            Value limit = new Builder().select(wrong, Value.of(0), Value.of(1));
            CallChain position = Objects.requireNonNullElse(gains.widening(store.value()), store.position());
            required.add(new RequiredRange(Value.of(0), limit, refuse(store.component(), position)));
        }
    }

    private void leaveToLaunch(Value integer, int limit, KernelRefusedException refusal) {
        // A launch follows only ints, and the counters of parallel loops are not yet its indices.
        if (integer.type() != Type.INT || translation.request.launch().space() instanceof Space.Loops) {
            throw refusal;
        }
        Value fromZero = new Builder().apply(Op.ADD, integer, Value.of(limit));
        required.add(new RequiredRange(fromZero, Value.of(2 * limit + 1), refusal));
    }

    private KernelRefusedException refuse(Component component, CallChain position) {
        translation.position = position;
        return translation.refuse(component.isScaled() ? Refusal.SCALED_COUNT : Refusal.ROUNDED_COUNT);
    }

    /** javac widens a literal itself. One that is white as a count too, such as 255 in 8 bits, does no harm. */
    private static boolean isCount(Value.Constant constant, Component component) {
        float size = Math.abs(Float.intBitsToFloat((int) constant.bits()));
        return size > 1 && size < component.scale() && size == Math.rint(size);
    }

    /** Returns the values that branches and selects may pass on, unchanged, as this one. */
    private List<Value> sources(Value value) {
        List<Value> sources = new ArrayList<>();
        Set<Value> seen = new HashSet<>();
        Deque<Value> pending = new ArrayDeque<>(List.of(value));
        while (!pending.isEmpty()) {
            Value next = pending.pop();
            if (seen.add(next)) {
                switch (next.source()) {
                    case Expression.Read(var variable) -> pending.addAll(assigned.getOrDefault(variable, List.of()));
                    case Expression.Lookup(var _, var values) -> pending.addAll(values);
                    case Expression.Apply e
                    when e.op() == Op.SELECT -> pending.addAll(e.operands().subList(1, 3));
                    case null, default -> sources.add(next);
                }
            }
        }
        return sources;
    }

    private Interval range(Value value, int depth) {
        Interval range = ranges.get(value);
        if (range == null) {
            List<Interval> all = sources(value).stream()
                    .map(source -> rangeOfSource(source, depth))
                    .toList();
            range = new Interval();
            range.set(
                    value.type(),
                    all.stream().mapToLong(Interval::least).min().orElse(0),
                    all.stream().mapToLong(Interval::most).max().orElse(0));
            ranges.put(value, range);
        }
        return range;
    }

    private Interval rangeOfSource(Value value, int depth) {
        Interval range = new Interval();
        if (value instanceof Value.Constant(var type, long bits)) {
            range.set(type, bits);
        } else if (value.source() instanceof Expression.Load(var at) && at.bytes() < Integer.BYTES) {
            range.set(Type.INT, 0, (1L << (Byte.SIZE * at.bytes())) - 1);
        } else if (value.source() instanceof Expression.Apply e
                && depth > 0
                && e.operands().stream()
                        .allMatch(operand -> operand.type() == Type.INT || operand.type() == Type.LONG)) {
            Interval last = range(e.operands().getLast(), depth - 1);
            range.apply(e.op(), e.type(), range(e.operand(0), depth - 1), last, last);
        } else {
            range.setAny(value.type());
        }
        return range;
    }
}
