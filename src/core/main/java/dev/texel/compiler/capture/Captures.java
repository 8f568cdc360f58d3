package dev.texel.compiler.capture;

import dev.texel.compiler.capture.CaptureReader.ReadStep;
import dev.texel.compiler.capture.Captured.Lifetime;
import dev.texel.compiler.capture.Captured.Path;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.memory.Specialized;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads host objects for one compilation, and records each read with what the compiler may assume of it: an object's
 * class, an enum's identity, a specialized number. The record holds slots, never the objects, so it serves other tasks.
 */
public final class Captures {
    /** The classes of {@code List.of} and {@code Stream.toList}, whose elements no launch has to read again. */
    private static final Set<Class<?>> UNMODIFIABLE =
            Set.copyOf(List.of(List.of().getClass(), List.of(0).getClass()));

    private final List<ReadStep> all = new ArrayList<>();
    private final List<ReadStep> changing = new ArrayList<>();
    private final Map<List<?>, Captured> known = new HashMap<>();
    private final IdentityHashMap<Object, Path> constants = new IdentityHashMap<>();
    private final Path root;
    private int objects = 1;
    private int numbers;

    public Captures(Object body) {
        root = new Path(0, body, Lifetime.TASK);
        Class<?> type = body.getClass();
        add(Lifetime.TASK, snapshot -> snapshot.object(0).getClass() == type);
    }

    public Path root() {
        return root;
    }

    public Path constant(Object object) {
        return constants.computeIfAbsent(object, _ -> {
            int slot = objects++;
            add(Lifetime.TASK, snapshot -> {
                snapshot.objects[slot] = object;
                return true;
            });
            return new Path(slot, object, Lifetime.CONSTANT);
        });
    }

    /** Returns a constant that has no identity: all that are equal have one path. */
    public Captured value(Object value) {
        return once(List.of(value), () -> constant(value));
    }

    public Captured read(Path owner, Accessor accessor) {
        return once(List.of(owner, accessor), () -> {
            boolean isFinal =
                    accessor.isFinal() || UNMODIFIABLE.contains(owner.sample().getClass());
            Lifetime lifetime = isFinal ? owner.lifetime() : Lifetime.LAUNCH;
            int from = owner.slot();
            if (!accessor.type().isPrimitive()) {
                return object(accessor.get(owner.sample()), lifetime, snapshot -> accessor.get(snapshot.object(from)));
            }
            var sample = new Value.Constant(Type.of(accessor.type()), accessor.bits(owner.sample()));
            ToLongFunction<Snapshot> source = snapshot -> accessor.bits(snapshot.object(from));
            return accessor.isSpecialized() || lifetime == Lifetime.CONSTANT
                    ? specialized(sample, lifetime, source)
                    : argument(sample.type(), lifetime, source);
        });
    }

    /** Has the host call a method before each launch, with at most three arguments. */
    public Captured call(Method method, List<Path> arguments) {
        return once(List.of(method, arguments), () -> {
            HostCall target = new HostCall(method);
            List<Path> padded = new ArrayList<>(arguments);
            padded.addAll(List.of(root, root, root));
            int first = padded.get(0).slot();
            int second = padded.get(1).slot();
            int third = padded.get(2).slot();
            Function<Snapshot, @Nullable Object> source =
                    now -> target.call(now.object(first), now.object(second), now.object(third));
            Object result = target.call(
                    padded.get(0).sample(),
                    padded.get(1).sample(),
                    padded.get(2).sample());
            if (result == null || !method.getReturnType().isPrimitive()) {
                return object(result, Lifetime.LAUNCH, source);
            }
            var sample = new Value.Constant(Type.of(method.getReturnType()), Accessor.bitsOf(result));
            ToLongFunction<Snapshot> bits = now -> Accessor.bitsOf(Objects.requireNonNull(source.apply(now)));
            return method.isAnnotationPresent(Specialized.class)
                    ? specialized(sample, Lifetime.LAUNCH, bits)
                    : argument(sample.type(), Lifetime.LAUNCH, bits);
        });
    }

    /** Returns an int that is 1 at the launches at which two paths lead to one object, and else 0. */
    @SuppressWarnings("ReferenceEquality") // It stands for the kernel's own ==.
    public Captured same(Path a, Path b) {
        boolean constant = a.lifetime() == Lifetime.CONSTANT && b.lifetime() == Lifetime.CONSTANT;
        if (a.equals(b) || constant || a.sample().getClass() != b.sample().getClass()) {
            return new Captured.Primitive(Value.of(a.equals(b) ? 1 : 0));
        }
        int first = a.slot();
        int second = b.slot();
        return once(
                List.of(a, b),
                () -> argument(Type.INT, Lifetime.LAUNCH, now -> now.object(first) == now.object(second) ? 1 : 0));
    }

    /**
     * Makes the program valid only while the immutable object at a path passes a test. Only the first test with each
     * key is recorded.
     */
    public void assume(Path path, Object key, Predicate<Object> assumption) {
        int slot = path.slot();
        once(List.of(path, key), () -> {
            add(path.lifetime(), snapshot -> assumption.test(snapshot.object(slot)));
            return path;
        });
    }

    /** Returns an argument that has the same value at every launch. */
    public Value argumentFor(Value.Constant constant) {
        return argument(constant.type(), Lifetime.TASK, _ -> constant.bits()).value();
    }

    public CaptureReader reader() {
        return new CaptureReader(all, changing, objects, numbers);
    }

    private Captured once(List<?> key, Supplier<Captured> read) {
        return known.computeIfAbsent(key, _ -> read.get());
    }

    @SuppressWarnings("ReferenceEquality") // Null and enum constants are compared by identity.
    private Captured object(@Nullable Object sample, Lifetime lifetime, Function<Snapshot, @Nullable Object> source) {
        if (sample == null || sample instanceof Enum<?> || lifetime == Lifetime.CONSTANT) {
            add(lifetime, snapshot -> source.apply(snapshot) == sample);
            return sample == null ? new Captured.Nothing() : constant(sample);
        }
        int slot = objects++;
        Class<?> type = sample.getClass();
        add(lifetime, snapshot -> {
            Object now = source.apply(snapshot);
            snapshot.objects[slot] = now;
            return now != null && now.getClass() == type;
        });
        return new Path(slot, sample, lifetime);
    }

    private Captured specialized(Value.Constant sample, Lifetime lifetime, ToLongFunction<Snapshot> source) {
        add(lifetime, snapshot -> source.applyAsLong(snapshot) == sample.bits());
        return new Captured.Primitive(sample);
    }

    private Captured.Primitive argument(Type type, Lifetime lifetime, ToLongFunction<Snapshot> source) {
        int slot = numbers++;
        add(lifetime, snapshot -> {
            snapshot.numbers[slot] = source.applyAsLong(snapshot);
            return true;
        });
        return new Captured.Primitive(new Value.Argument(type, slot));
    }

    private void add(Lifetime lifetime, ReadStep step) {
        if (lifetime != Lifetime.CONSTANT) {
            all.add(step);
        }
        if (lifetime == Lifetime.LAUNCH) {
            changing.add(step);
        }
    }
}
