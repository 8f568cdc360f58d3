package dev.texel.project;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells out all that another module can depend on in a type, one line a member, in a fixed order. */
final class Signatures {
    private static final int VISIBLE = Modifier.PUBLIC | Modifier.PROTECTED;
    private static final int NOTABLE = Modifier.PROTECTED | Modifier.STATIC | Modifier.ABSTRACT | Modifier.FINAL;

    private Signatures() {}

    static boolean isVisible(Class<?> type) {
        return (type.getModifiers() & VISIBLE) != 0;
    }

    /** Returns a type and, after it, the visible types inside it. */
    static Stream<Class<?>> withNested(Class<?> type) {
        Stream<Class<?>> nested = Stream.of(type.getDeclaredClasses())
                .filter(Signatures::isVisible)
                .sorted(Comparator.comparing(Class::getName))
                .flatMap(Signatures::withNested);
        return Stream.concat(Stream.of(type), nested);
    }

    /** Returns the lines of one type, with every name in full. */
    static List<String> of(Class<?> type) {
        Stream<String> members = Stream.<Member[]>of(
                        type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .filter(member -> (member.getModifiers() & VISIBLE) != 0 && isUsable(member))
                .map(member -> "    " + describe(member))
                .sorted();
        return Stream.concat(Stream.of(heading(type)), members).toList();
    }

    /** A bridge stands for a method that is listed, unless it passes on that of a hidden superclass. */
    private static boolean isUsable(Member member) {
        Class<?> parent = member.getDeclaringClass().getSuperclass();
        return !member.isSynthetic() || (parent != null && !isVisible(parent));
    }

    private static String heading(Class<?> type) {
        Stream<AnnotatedType> parents = Stream.concat(
                        Stream.ofNullable(type.getAnnotatedSuperclass()), Stream.of(type.getAnnotatedInterfaces()))
                .filter(parent -> !(parent.getType() instanceof Class<?> plain) || isNotable(plain));
        return type.toGenericString().replace("public ", "")
                + list(" (", type.getRecordComponents(), component -> component.getName(), ")")
                + list(" {", type.getEnumConstants(), Object::toString, "}")
                + list(" is ", parents.toArray(), Object::toString, "")
                + list(" permits ", type.getPermittedSubclasses(), Signatures::nameIfVisible, "");
    }

    private static boolean isNotable(Class<?> parent) {
        return isVisible(parent) && parent != Object.class && parent != Record.class;
    }

    private static String nameIfVisible(Class<?> type) {
        return isVisible(type) ? type.getName() : "(hidden)";
    }

    private static String describe(Member member) {
        String modifiers = Modifier.toString(member.getModifiers() & NOTABLE);
        String rest = switch (member) {
            case Field field -> field.getName() + ": " + field.getAnnotatedType();
            case Method method -> method.getName() + signature(method) + ": " + method.getAnnotatedReturnType();
            case Constructor<?> constructor -> "new" + signature(constructor);
            default -> throw new AssertionError(member);
        };
        return modifiers.isEmpty() ? rest : rest + " [" + modifiers + "]";
    }

    private static String signature(Executable code) {
        String parameters = list("", code.getAnnotatedParameterTypes(), Object::toString, "");
        return list(
                                "<",
                                code.getTypeParameters(),
                                type -> type + list(" is ", type.getBounds(), Object::toString, ""),
                                ">")
                        .replace(" is class java.lang.Object", "")
                + "(" + (code.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")"
                + list(" throws ", code.getAnnotatedExceptionTypes(), Object::toString, "");
    }

    private static <T> String list(String before, T @Nullable [] items, Function<T, String> spelling, String after) {
        return items == null || items.length == 0
                ? ""
                : Stream.of(items).map(spelling).collect(joining(", ", before, after));
    }
}
