package dev.texel.compiler.front;

import dev.texel.compiler.front.Symbol.LocalArray;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Site;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.kernel.launch.GroupIntrinsics;
import dev.texel.kernel.launch.Space;
import java.lang.classfile.TypeKind;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Compiles the {@link GroupIntrinsics}, and accesses to the arrays that they give. Those lie end to end. */
final class LocalMemory {
    private final Translation translation;
    private final Builder code;
    private int bytes;

    LocalMemory(Translation translation) {
        this.translation = translation;
        this.code = translation.code;
    }

    /** Tells whether a reference is sure to be a local array. */
    static boolean holds(Symbol reference) {
        return reference.options().stream().allMatch(LocalArray.class::isInstance);
    }

    int bytes() {
        return bytes;
    }

    /** Returns the launch's group, with the arrays so far, or null if it has no groups. */
    @Nullable
    WorkGroup group() {
        return translation.request.launch().space() instanceof Space.Groups space
                ? new WorkGroup(space.groupWidth(), space.groupHeight(), space.groupDepth(), bytes)
                : null;
    }

    private void requireGroups() {
        if (group() == null) {
            throw translation.refuse(Refusal.NO_GROUPS);
        }
    }

    void barrier() {
        requireGroups();
        code.add(new Statement.Barrier(translation.site(Site.Kind.BARRIER, "")));
    }

    Symbol allocate(Class<?> arrayType, Value length) {
        requireGroups();
        if (!(length instanceof Value.Constant(var _, long elements))) {
            throw translation.refuse(Refusal.ARRAY_LENGTH);
        }
        if (elements < 0) {
            throw translation.fail("NegativeArraySizeException");
        }
        int start = bytes;
        long end = start + GroupIntrinsics.localBytes(elementBytes(arrayType), (int) elements);
        if (end > GroupIntrinsics.MOST_LOCAL_BYTES) {
            throw translation.refuse(Refusal.LOCAL_SIZE, end, GroupIntrinsics.MOST_LOCAL_BYTES);
        }
        bytes = (int) end;
        translation.onUndo(() -> bytes = start);
        return new LocalArray(arrayType, start / elementBytes(arrayType), (int) elements);
    }

    Symbol load(Symbol array, Value index) {
        Value bits = code.let(new Expression.Load(element(array, checked(array, index))));
        return new ArithmeticInstructions(translation)
                .fromStored(bits, typeOf(array).componentType());
    }

    void store(Symbol array, Value index, Value value) {
        Location at = element(array, checked(array, index));
        Value bits = value.type().isFloating() ? code.apply(Op.REINTERPRET, value) : value;
        code.add(new Statement.Store(at, List.of(bits)));
    }

    void add(Symbol array, Value index, Value amount) {
        if (!holds(array)) {
            throw translation.refuse(Refusal.NOT_LOCAL);
        }
        code.add(new Statement.AtomicAdd(element(array, index), amount));
    }

    /** Returns a body that first fills the arrays with zeros, each item taking a share, unless the device does. */
    List<Statement> zeroedBefore(List<Statement> body) {
        WorkGroup group = group();
        if (group == null || bytes == 0 || !translation.request.zeroesLocalMemory()) {
            return body;
        }
        return code.nested(() -> {
            group.clear(code, WorkGroup.X);
            code.add(new Statement.Barrier(translation.site(Site.Kind.BARRIER, "")));
            body.forEach(code::add);
        });
    }

    private Value checked(Symbol array, Value index) {
        return translation.checkRange(index, property(array, LocalArray::length));
    }

    private Location element(Symbol array, Value index) {
        return Location.local(
                code.apply(Op.ADD, index, property(array, LocalArray::start)), elementBytes(typeOf(array)));
    }

    private Value property(Symbol array, ToIntFunction<LocalArray> property) {
        return new Choices(translation)
                .map(array, option -> new Scalar(Value.of(property.applyAsInt((LocalArray) option))))
                .value();
    }

    private static Class<?> typeOf(Symbol array) {
        return ((LocalArray) array.options().getFirst()).type();
    }

    private static int elementBytes(Class<?> arrayType) {
        return switch (TypeKind.from(arrayType.componentType())) {
            case BYTE -> Byte.BYTES;
            case SHORT -> Short.BYTES;
            case LONG, DOUBLE -> Long.BYTES;
            default -> Integer.BYTES;
        };
    }
}
