package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.bytecode.SwitchMaps;
import dev.texel.compiler.capture.Accessor;
import dev.texel.compiler.capture.Captured.Path;
import dev.texel.compiler.front.Symbol.Host;
import dev.texel.compiler.front.Symbol.Ref;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.library.Substitutions;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes objects, and reads and writes their fields. */
final class FieldAccess {
    /** What javac and Eclipse's compiler call the array of an enum's constants. */
    private static final Set<String> ALL_CONSTANTS = Set.of("$VALUES", "ENUM$VALUES");

    private final Translation translation;
    private final Choices choices;

    FieldAccess(Translation translation) {
        this.translation = translation;
        this.choices = new Choices(translation);
    }

    static String name(Field field) {
        return field.getDeclaringClass().getSimpleName() + "." + field.getName();
    }

    Symbol allocate(Class<?> type) {
        Forbidden.requireInstantiable(type, translation);
        List<Symbol> zeros = Members.instanceFields(type).stream()
                .map(field -> Types.zero(field.getType()))
                .toList();
        return translation.allocate(new Struct(type, zeros));
    }

    Symbol getStatic(Field field) {
        Class<?> owner = field.getDeclaringClass();
        if (field.getName().equals("$assertionsDisabled")) {
            return new Scalar(Value.of(owner.desiredAssertionStatus() ? 0 : 1));
        }
        if (field.isEnumConstant() || (owner.isEnum() && ALL_CONSTANTS.contains(field.getName()))) {
            return enumConstants(field);
        }
        if (SwitchMaps.isTable(field)) {
            return switchMap(field);
        }
        return read(translation.captures.constant(owner), field);
    }

    /** Returns one constant of an enum, or the array of all. They can be had even from a module that is not open. */
    private Symbol enumConstants(Field field) {
        Class<?> owner = field.getDeclaringClass();
        List<Symbol> constants = Stream.of(owner.getEnumConstants())
                .filter(constant ->
                        !field.isEnumConstant() || ((Enum<?>) constant).name().equals(field.getName()))
                .map(constant -> Symbol.of(translation.captures.constant(constant)))
                .toList();
        return field.isEnumConstant()
                ? constants.getFirst()
                : translation.allocate(new Struct(owner.arrayType(), constants));
    }

    /** Returns the table for a switch on an enum, which never changes, as constants. */
    Symbol switchMap(Member table) {
        List<Integer> cases = translation
                .classes
                .switchMap(table)
                .orElseThrow(() -> translation.refuse(
                        Refusal.NO_BYTECODE, table.getDeclaringClass().getName()));
        return new Struct(
                int[].class,
                cases.stream().<Symbol>map(c -> new Scalar(Value.of(c))).toList());
    }

    Symbol get(Symbol object, Field field) {
        Forbidden.requireAllowed(field, name(field), translation);
        Optional<Method> substitute = Substitutions.of(field);
        if (substitute.isPresent()) {
            return new Calls(translation).call(substitute.get(), List.of(object));
        }
        return choices.map(choices.nonNull(object), option -> switch (option) {
            case Host(var path) -> read(path, field);
            case Ref ref -> get(translation.heap.get(ref), field);
            default -> ((Struct) option).fields().get(position((Struct) option, field));
        });
    }

    void put(Symbol object, Field field, Symbol value) {
        Symbol target = choices.nonNull(object);
        if (!target.options().stream().allMatch(Ref.class::isInstance)) {
            throw translation.refuse(Refusal.HOST_WRITE, "the field " + name(field));
        }
        choices.update(target, contents -> contents.with(position(contents, field), value));
    }

    /** Reads every field of a captured object. */
    Struct contents(Host host) {
        Class<?> type = host.path().sample().getClass();
        return new Struct(
                type,
                Members.instanceFields(type).stream()
                        .map(field -> read(host.path(), field))
                        .toList());
    }

    private static int position(Struct object, Field field) {
        return Members.instanceFields(object.type()).indexOf(field);
    }

    @SuppressWarnings("EnumOrdinal") // The kernel asks for it.
    private Symbol read(Path owner, Field field) {
        if (owner.sample() instanceof Enum<?> constant && field.equals(Members.field(Enum.class, "ordinal"))) {
            return new Scalar(Value.of(constant.ordinal()));
        }
        return Symbol.of(translation.captures.read(owner, accessor(field, owner.sample())));
    }

    private Accessor accessor(Field field, Object owner) {
        Class<?> type = field.getDeclaringClass();
        if (field.trySetAccessible()) {
            return new Accessor.OfField(field);
        }
        if (Types.unboxed(owner.getClass()) == field.getType()) {
            return new Accessor.Unboxed(field.getType());
        }
        return Stream.ofNullable(type.getRecordComponents())
                .flatMap(Stream::of)
                .filter(component -> component.getName().equals(field.getName()))
                .map(RecordComponent::getAccessor)
                .filter(method -> method.trySetAccessible() && isPlainGetter(method))
                .<Accessor>map(Accessor.OfComponent::new)
                .findFirst()
                .orElseThrow(() -> Types.isJdk(type)
                        ? Forbidden.jdkState(type, translation)
                        : translation.refuse(Refusal.CLOSED, name(field), type.getPackageName()));
    }

    /**
     * Tells whether a record's accessor just returns its field, which takes three instructions. One that was written by
     * hand may do more.
     */
    private boolean isPlainGetter(Method method) {
        return translation
                .classes
                .code(method)
                .filter(code -> code.entry().instructions().size() == 3)
                .isPresent();
    }
}
