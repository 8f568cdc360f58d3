package dev.texel.compiler.front;

import static dev.texel.compiler.front.Symbol.Empty.UNUSED;

import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.library.JdkStandIns;
import dev.texel.compiler.library.Sorting;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.launch.GroupIntrinsics;
import dev.texel.texture.unit.View;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The methods that the compiler knows by name, rather than by their bytecode. An entry serves every overload. */
final class Intrinsics {
    private static final Map<Key, Intrinsic> TABLE = new HashMap<>();

    private record Key(Class<?> owner, String name) {}

    /** Compiles one call. The lambdas below call the translation {@code t} and the arguments {@code a}. */
    private interface Intrinsic {
        Symbol call(Translation translation, Executable method, List<Symbol> arguments);
    }

    static {
        addArithmetic();
        addObjects();
        addMemory();
        addGroups();
    }

    private Intrinsics() {}

    static Optional<Symbol> call(Translation translation, Executable method, List<Symbol> arguments) {
        String name = method instanceof Method ? method.getName() : "new";
        return Optional.ofNullable(TABLE.get(new Key(method.getDeclaringClass(), name)))
                .map(intrinsic -> intrinsic.call(translation, method, arguments));
    }

    private static void addArithmetic() {
        for (Class<?> math : List.of(Math.class, StrictMath.class)) {
            add(math, "abs", Op.ABS);
            add(math, "min", Op.MIN);
            add(math, "max", Op.MAX);
            add(math, "sqrt", Op.SQRT);
            add(math, "floor", Op.FLOOR);
            add(math, "ceil", Op.CEIL);
            add(math, "rint", Op.RINT);
            add(math, "fma", Op.FMA);
            add(math, "multiplyHigh", Op.MULTIPLY_HIGH);
        }
        for (Class<?> integer : List.of(Integer.class, Long.class)) {
            add(integer, "numberOfLeadingZeros", Op.LEADING_ZEROS);
            add(integer, "bitCount", Op.BIT_COUNT);
        }
        add(Float.class, "floatToRawIntBits", Op.REINTERPRET);
        add(Float.class, "intBitsToFloat", Op.REINTERPRET);
        add(Double.class, "doubleToRawLongBits", Op.REINTERPRET);
        add(Double.class, "longBitsToDouble", Op.REINTERPRET);
        add(Float.class, "float16ToFloat", Op.FROM_HALF);
        add(
                Float.class,
                "floatToFloat16",
                (t, _, a) -> new Scalar(new ArithmeticInstructions(t)
                        .cast(t.code.apply(Op.TO_HALF, a.getFirst().value()), TypeKind.SHORT)));
    }

    private static void addObjects() {
        add(Object.class, "new", (_, _, _) -> UNUSED);
        add(Record.class, "new", (_, _, _) -> UNUSED);
        add(
                Object.class,
                "clone",
                (t, method, a) -> isArray(a.getFirst(), t)
                        ? new ArrayAccess(t).copy(a.getFirst())
                        : new Calls(t).inline(method, a));
        add(
                Object.class,
                "getClass",
                (t, _, a) -> new Choices(t)
                        .map(a.getFirst(), object -> Symbol.of(t.captures.constant(Types.of(object, t.heap)))));
        for (Class<?> box : List.of(
                Boolean.class,
                Byte.class,
                Short.class,
                Character.class,
                Integer.class,
                Long.class,
                Float.class,
                Double.class)) {
            add(box, "valueOf", (t, _, a) -> {
                if (!(a.getFirst() instanceof Scalar)) {
                    throw t.refuse(Refusal.STRINGS);
                }
                return new Symbol.Struct(box, a);
            });
        }
        add(
                Array.class,
                "getLength",
                (t, _, a) -> new ArrayAccess(t)
                        .length(new Choices(t)
                                .require(
                                        a.getFirst(),
                                        o -> o != Symbol.Empty.NULL && isArray(o, t),
                                        "IllegalArgumentException")));
        add(
                JdkStandIns.class,
                "moveElement",
                (t, _, a) -> new ArrayAccess(t)
                        .move(a.get(0), a.get(1).value(), a.get(2), a.get(3).value()));
        add(Arrays.class, "sort", Intrinsics::sort);
        add(List.class, "size", (t, _, a) -> new ArrayAccess(t).length(a.getFirst()));
        add(
                List.class,
                "get",
                (t, _, a) -> new ArrayAccess(t).load(a.getFirst(), a.getLast().value()));
    }

    private static Symbol sort(Translation translation, Executable method, List<Symbol> arguments) {
        if (!method.getParameterTypes()[0].componentType().isPrimitive()) {
            throw translation.refuse(Refusal.UNSUPPORTED, "Arrays.sort of objects", "sort an array of numbers");
        }
        String signature = arguments.size() == 1 ? "sort(Ljava/lang/Object;)V" : "sort(Ljava/lang/Object;II)V";
        return new Calls(translation).inline(Members.method(Sorting.class, signature), arguments);
    }

    private static void addMemory() {
        add(
                Memory.class,
                "checkIndex",
                (t, _, a) -> new Scalar(
                        t.checkRange(a.getFirst().value(), a.getLast().value())));
        Class<?> channels = Members.type("dev/texel/data/Channels", Memory.class);
        add(channels, "fromFloat", (t, method, a) -> {
            t.widened.noteStore(a.getFirst(), a.getLast().value());
            return new Calls(t).inline(method, a);
        });
        for (String unscaled : List.of("toInt", "toDouble")) {
            add(channels, unscaled, (t, method, a) -> {
                Symbol number = new Calls(t).inline(method, a);
                t.widened.noteUnscaled(a.getFirst(), number.value());
                return number;
            });
        }
        addEffect("noteSampled", MemoryAccess::noteSampled);
        addAccess("Byte", Byte.BYTES);
        addAccess("Short", Short.BYTES);
        addAccess("Int", Integer.BYTES);
        addAccess("Long", Long.BYTES);
        addEffect("addInt", MemoryAccess::add);
        addEffect("addLong", MemoryAccess::add);
        for (Fetch.Kind kind : Fetch.Kind.values()) {
            add(View.class, TextureAccess.methodName(kind), (t, _, a) -> new TextureAccess(t, kind).fetch(a));
        }
    }

    private static void addGroups() {
        add(GroupIntrinsics.class, "barrier", (t, _, _) -> {
            t.local.barrier();
            return UNUSED;
        });
        for (String elements : List.of("Ints", "Longs", "Floats", "Doubles", "Shorts", "Bytes")) {
            add(
                    GroupIntrinsics.class,
                    "allocate" + elements,
                    (t, method, a) -> t.local.allocate(
                            ((Method) method).getReturnType(), a.getFirst().value()));
        }
        for (String element : List.of("Int", "Long")) {
            add(GroupIntrinsics.class, "add" + element, (t, _, a) -> {
                t.local.add(a.get(0), a.get(1).value(), a.get(2).value());
                return UNUSED;
            });
        }
    }

    private static void addAccess(String type, int bytes) {
        add(Memory.class, "get" + type, (t, _, a) -> new MemoryAccess(t).load(a, bytes));
        addEffect("put" + type, (memory, a) -> memory.store(a, bytes));
    }

    private static void addEffect(String name, BiConsumer<MemoryAccess, List<Symbol>> effect) {
        add(Memory.class, name, (t, _, a) -> {
            effect.accept(new MemoryAccess(t), a);
            return UNUSED;
        });
    }

    private static void add(Class<?> owner, String name, Op op) {
        add(
                owner,
                name,
                (t, _, a) -> new Scalar(
                        t.code.apply(op, a.stream().map(Symbol::value).toArray(Value[]::new))));
    }

    private static void add(Class<?> owner, String name, Intrinsic intrinsic) {
        TABLE.put(new Key(owner, name), intrinsic);
    }

    private static boolean isArray(Symbol reference, Translation translation) {
        return Types.of(reference.options().getFirst(), translation.heap).isArray();
    }
}
