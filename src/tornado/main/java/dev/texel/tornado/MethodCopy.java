package dev.texel.tornado;

import static java.lang.constant.ConstantDescs.CD_CallSite;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_MethodHandles_Lookup;
import static java.lang.constant.ConstantDescs.CD_MethodType;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.texel.compiler.bytecode.ClassFiles;
import dev.texel.compiler.bytecode.Members;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;

/**
 * A copy of one of the user's methods, in which some calls go elsewhere. Its class is not hidden, so stack traces show
 * the user's lines. Such a class cannot see the original's private members, so it uses every member outside the JDK
 * through {@code invokedynamic}, which is linked with the original's rights.
 */
final class MethodCopy {
    private static final AtomicInteger COPIES = new AtomicInteger();
    private static final ClassDesc LINKER = ClassDesc.of(BiFunction.class.getName());
    private static final MethodTypeDesc LINK =
            MethodTypeDesc.of(CD_CallSite, CD_MethodHandles_Lookup, CD_String, CD_MethodType, CD_int);

    private final Class<?> owner;
    private final Redirection redirection;
    private final ClassDesc self;
    private final List<Link> links = new ArrayList<>();

    /** Chooses what runs in the place of the methods that a copy names. */
    interface Redirection {
        /**
         * Returns what to call instead, if anything.
         *
         * @param direct false if the method is a lambda's, or a subclass may override it
         */
        Optional<MethodHandle> of(Executable callee, boolean direct, MethodType type);
    }

    private interface Target {
        MethodHandle resolve(Lookup original, MethodType type) throws Throwable;
    }

    private record Link(MethodTypeDesc type, Target target) {}

    private MethodCopy(Class<?> owner, Redirection redirection) {
        this.owner = owner;
        this.redirection = redirection;
        this.self = ClassDesc.of(owner.getName() + "$OnJvm" + COPIES.incrementAndGet());
    }

    /** Returns a static method, which takes the original's receiver first if that has one. */
    static MethodHandle of(Executable method, Redirection redirection) {
        try {
            return new MethodCopy(method.getDeclaringClass(), redirection).define(method);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "the JVM cannot run the work-groups of %s: open its package to dev.texel.tornado".formatted(method),
                    e);
        }
    }

    private MethodHandle define(Executable method) throws ReflectiveOperationException {
        CodeModel code = new ClassFiles().instructions(method).orElseThrow();
        MethodType type = MethodType.methodType(Members.result(method), Members.arguments(method));
        ClassFile format = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofClassLoading(owner.getClassLoader())));
        byte[] file = format.build(self, builder -> {
            CallSearch.sourceOf(code).ifPresent(builder::with);
            addBootstrap(builder);
            builder.withMethodBody(
                    method.getName(),
                    type.describeConstable().orElseThrow(),
                    ClassFile.ACC_STATIC,
                    body -> code.forEach(element -> copy(body, element)));
        });
        Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
        Class<?> copy = lookup.defineClass(file);
        BiFunction<Lookup, Integer, CallSite> linker = (caller, number) -> link(caller, links.get(number));
        lookup.findStaticVarHandle(copy, "linker", BiFunction.class).setVolatile(linker);
        return lookup.findStatic(copy, method.getName(), type);
    }

    /** The bootstrap method hands over to a field, since the user's package may not be able to name this class. */
    private void addBootstrap(ClassBuilder builder) {
        builder.withField("linker", LINKER, ClassFile.ACC_STATIC);
        builder.withMethodBody(
                "link$",
                LINK,
                ClassFile.ACC_STATIC,
                body -> body.getstatic(self, "linker", LINKER)
                        .aload(0)
                        .iload(3)
                        .invokestatic(CD_Integer, "valueOf", MethodTypeDesc.of(CD_Integer, CD_int))
                        .invokeinterface(LINKER, "apply", MethodTypeDesc.of(CD_Object, CD_Object, CD_Object))
                        .checkcast(CD_CallSite)
                        .areturn());
    }

    private CallSite link(Lookup caller, Link link) {
        try {
            Lookup original = MethodHandles.privateLookupIn(owner, caller);
            MethodType type = link.type().resolveConstantDesc(original);
            return new ConstantCallSite(
                    link.target().resolve(original, type).asFixedArity().asType(type));
        } catch (Throwable e) {
            throw new BootstrapMethodError(e);
        }
    }

    private void copy(CodeBuilder body, CodeElement element) {
        switch (element) {
            case NewObjectInstruction it when !CallSearch.isJdks(it.className().asInternalName()) -> body.aconst_null();
            case InvokeInstruction it when !CallSearch.isJdks(it.owner().asInternalName()) -> copyCall(body, it);
            case FieldInstruction it -> copyAccess(body, it);
            case InvokeDynamicInstruction it -> copyDynamic(body, it);
            case ConstantInstruction it
            when it.constantValue() instanceof DynamicConstantDesc<?> constant ->
                emit(
                        body,
                        MethodTypeDesc.of(constant.constantType()),
                        (original, type) ->
                                MethodHandles.constant(type.returnType(), constant.resolveConstantDesc(original)));
            default -> body.with(element);
        }
    }

    private void copyCall(CodeBuilder body, InvokeInstruction call) {
        boolean constructs = call.name().equalsString(ConstantDescs.INIT_NAME);
        Kind kind = switch (call.opcode()) {
            case INVOKESTATIC -> call.isInterface() ? Kind.INTERFACE_STATIC : Kind.STATIC;
            case INVOKESPECIAL -> constructs ? Kind.CONSTRUCTOR : Kind.SPECIAL;
            default -> call.isInterface() ? Kind.INTERFACE_VIRTUAL : Kind.VIRTUAL;
        };
        DirectMethodHandleDesc member = MethodHandleDesc.of(
                kind,
                call.owner().asSymbol(),
                call.name().stringValue(),
                call.type().stringValue());
        emit(body, member.invocationType(), (original, type) -> {
            Optional<MethodHandle> other = CallSearch.callee(call, owner)
                    .flatMap(callee -> redirection.of(callee, !constructs && isDirect(callee), type));
            return other.isPresent() ? other.get() : member.resolveConstantDesc(original);
        });
        if (constructs) {
            // The new object takes the place of the two nulls that "new" and "dup" have left under it.
            body.dup_x2().pop().pop2();
        }
    }

    private static boolean isDirect(Executable method) {
        return (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL)) != 0
                || Modifier.isFinal(method.getDeclaringClass().getModifiers());
    }

    private void copyAccess(CodeBuilder body, FieldInstruction access) {
        Kind kind = switch (access.opcode()) {
            case GETSTATIC -> Kind.STATIC_GETTER;
            case PUTSTATIC -> Kind.STATIC_SETTER;
            case GETFIELD -> Kind.GETTER;
            default -> Kind.SETTER;
        };
        DirectMethodHandleDesc member = MethodHandleDesc.ofField(
                kind, access.owner().asSymbol(), access.name().stringValue(), access.typeSymbol());
        emit(body, member.invocationType(), (original, _) -> member.resolveConstantDesc(original));
    }

    private void copyDynamic(CodeBuilder body, InvokeDynamicInstruction call) {
        emit(body, call.typeSymbol(), (original, type) -> {
            Optional<MethodHandle> other =
                    CallSearch.callee(call, owner).flatMap(callee -> redirection.of(callee, false, type));
            return other.isPresent()
                    ? other.get()
                    : bootstrap(call, original, type).dynamicInvoker();
        });
    }

    private static CallSite bootstrap(InvokeDynamicInstruction call, Lookup original, MethodType type)
            throws Throwable {
        List<Object> arguments = new ArrayList<>(List.of(original, call.name().stringValue(), type));
        for (ConstantDesc argument : call.bootstrapArgs()) {
            arguments.add(argument.resolveConstantDesc(original));
        }
        return (CallSite) call.bootstrapMethod().resolveConstantDesc(original).invokeWithArguments(arguments);
    }

    private void emit(CodeBuilder body, MethodTypeDesc type, Target target) {
        DirectMethodHandleDesc bootstrap = MethodHandleDesc.ofMethod(Kind.STATIC, self, "link$", LINK);
        body.invokedynamic(DynamicCallSiteDesc.of(bootstrap, "_", type, links.size()));
        links.add(new Link(type, target));
    }
}
