package dev.texel.compiler.bytecode;

import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds classes, methods and fields as the JVM links them. A signature is a name followed by a descriptor. */
public final class Members {
    private static final ClassValue<Map<String, Executable>> DECLARED = new ClassValue<>() {
        @Override
        protected Map<String, Executable> computeValue(Class<?> type) {
            Map<String, Executable> bySignature = new HashMap<>();
            Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredConstructors()))
                    .forEach(method -> bySignature.put(signature(method), method));
            return bySignature;
        }
    };

    private static final ClassValue<List<Field>> INSTANCE_FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Stream.<Class<?>>iterate(type, owner -> owner != null, Class::getSuperclass)
                    .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .toList();
        }
    };

    private Members() {}

    /** Returns a class that the code of {@code referrer} names, without initializing it. */
    public static Class<?> type(ClassEntry entry, Class<?> referrer) {
        return type(entry.asInternalName(), referrer);
    }

    public static Class<?> type(ClassDesc type, Class<?> referrer) {
        String descriptor = type.descriptorString();
        return type(type.isArray() ? descriptor : descriptor.substring(1, descriptor.length() - 1), referrer);
    }

    public static Class<?> type(String internalName, Class<?> referrer) {
        try {
            return Class.forName(internalName.replace('/', '.'), false, referrer.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new LinkageError(referrer.getName() + " needs the missing class " + internalName, e);
        }
    }

    public static String signature(Executable method) {
        String name = method instanceof Method ? method.getName() : "<init>";
        return name
                + MethodType.methodType(result(method), method.getParameterTypes())
                        .descriptorString();
    }

    public static Class<?> result(Executable method) {
        return method instanceof Method plain ? plain.getReturnType() : void.class;
    }

    /** Returns the types of a method's arguments, its receiver first if it has one. */
    public static List<Class<?>> arguments(Executable method) {
        Stream<Class<?>> receiver = isStatic(method) ? Stream.empty() : Stream.of(method.getDeclaringClass());
        return Stream.concat(receiver, Stream.of(method.getParameterTypes())).toList();
    }

    public static boolean isStatic(Executable method) {
        return Modifier.isStatic(method.getModifiers());
    }

    /** Returns the method that a class declares or inherits. It is abstract only if nothing implements it. */
    public static Executable method(Class<?> type, String signature) {
        return findMethod(type, signature)
                .orElseThrow(() -> new LinkageError(type.getName() + " has no method " + signature));
    }

    /** Returns the method that a virtual call reaches on an object of a class. */
    public static Executable select(Class<?> type, Executable called) {
        return findMethod(type, signature(called), method -> overrides(method, called))
                .orElse(called);
    }

    /**
     * A package-private method is overridden from another package only through an override that made it public or
     * protected.
     */
    private static boolean overrides(Executable method, Executable called) {
        if (Modifier.isPrivate(method.getModifiers()) || isStatic(method)) {
            return false;
        }
        Class<?> owner = method.getDeclaringClass();
        if (isInheritedAnywhere(called)
                || owner.getPackage().equals(called.getDeclaringClass().getPackage())) {
            return true;
        }
        return owner.getSuperclass() != null && isInheritedAnywhere(select(owner.getSuperclass(), called));
    }

    private static boolean isInheritedAnywhere(Executable method) {
        return Modifier.isPublic(method.getModifiers()) || Modifier.isProtected(method.getModifiers());
    }

    public static Optional<Executable> findMethod(Class<?> type, String signature) {
        return findMethod(type, signature, _ -> true);
    }

    private static Optional<Executable> findMethod(Class<?> type, String signature, Predicate<Executable> counts) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            Executable declared = DECLARED.get(owner).get(signature);
            if (declared != null && counts.test(declared)) {
                return Optional.of(declared);
            }
        }
        return Stream.<Executable>of(type.getMethods())
                .filter(method -> signature(method).equals(signature))
                .min(Comparator.comparing(method -> Modifier.isAbstract(method.getModifiers())))
                .or(() -> Optional.ofNullable(DECLARED.get(Object.class).get(signature)));
    }

    /** Returns the field that a class declares or inherits. */
    public static Field field(Class<?> type, String name) {
        Field field = findField(type, name);
        if (field == null) {
            throw new LinkageError(type.getName() + " has no field " + name);
        }
        return field;
    }

    private static @Nullable Field findField(@Nullable Class<?> type, String name) {
        if (type == null) {
            return null;
        }
        try {
            return type.getDeclaredField(name);
        } catch (NoSuchFieldException _) {
            for (Class<?> parent : type.getInterfaces()) {
                Field constant = findField(parent, name);
                if (constant != null) {
                    return constant;
                }
            }
            return findField(type.getSuperclass(), name);
        }
    }

    /** Returns every field that an object of this class has, in a fixed order. */
    public static List<Field> instanceFields(Class<?> type) {
        return INSTANCE_FIELDS.get(type);
    }

    /** Tells whether no field of an object can change once it is made. */
    public static boolean isImmutable(Class<?> type) {
        return !type.isArray() && instanceFields(type).stream().allMatch(f -> Modifier.isFinal(f.getModifiers()));
    }
}
