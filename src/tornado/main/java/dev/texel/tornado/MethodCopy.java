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
import java.lang.classfile.Instruction;
import java.lang.classfile.TypeKind;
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
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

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

    /** The place of the method among the constants given to {@code LambdaMetafactory}. */
    private static final int LAMBDA_BODY = 1;

    private static final MethodHandle APPLY = functionApply();

    private final Class<?> owner;
    private final Redirection redirection;
    private final ClassDesc self;
    private final List<Link> links = new ArrayList<>();
    private final List<Bridge> bridges = new ArrayList<>();

    /** Chooses what runs in the place of the methods that a copy calls. */
    interface Redirection {

        /** Returns what to call instead of a method, given a handle of the call as it is written. */
        MethodHandle of(Executable callee, MethodHandle original);
    }

    /** Adds code to a copy. */
    interface Insertion {

        Insertion NONE = (_, _, _, _) -> {};

        /** Emits what goes before the instruction at an offset. It may call any handle, which leaves no result. */
        void before(Instruction instruction, int offset, CodeBuilder body, Consumer<MethodHandle> call);
    }

    private interface Target {
        MethodHandle resolve(Lookup original, MethodType type) throws Throwable;
    }

    private record Link(MethodTypeDesc type, Target target) {}

    /** A method of the copy's class that makes one call. A lambda's body must be a real method, not any handle. */
    private record Bridge(String name, DirectMethodHandleDesc member, Executable callee) {}

    private MethodCopy(Class<?> owner, Redirection redirection) {
        this.owner = owner;
        this.redirection = redirection;
        this.self = ClassDesc.of(owner.getName() + "$OnJvm" + COPIES.incrementAndGet());
    }

    /** Returns a static method, which takes the original's receiver first if that has one. */
    static MethodHandle of(Executable method, Redirection redirection, Insertion insertion) {
        try {
            return new MethodCopy(method.getDeclaringClass(), redirection).define(method, insertion);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "the JVM cannot run the work-groups of %s: open its package to dev.texel.tornado".formatted(method),
                    e);
        }
    }

    private MethodHandle define(Executable method, Insertion insertion) throws ReflectiveOperationException {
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
                    body -> copy(body, code, insertion));
            bridges.forEach(bridge -> addBridge(builder, bridge));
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

    private void copy(CodeBuilder body, CodeModel code, Insertion insertion) {
        Consumer<MethodHandle> call =
                handle -> emit(body, handle.type().describeConstable().orElseThrow(), (_, _) -> handle);
        int offset = 0;
        for (CodeElement element : code) {
            if (element instanceof Instruction instruction) {
                insertion.before(instruction, offset, body, call);
                offset += instruction.sizeInBytes();
            }
            copy(body, element);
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
        emitCall(body, member, () -> CallSearch.callee(call, owner));
        if (constructs) {
            // The new object takes the place of the two nulls that "new" and "dup" have left under it.
            body.dup_x2().pop().pop2();
        }
    }

    private void emitCall(CodeBuilder body, DirectMethodHandleDesc member, Supplier<Optional<Executable>> resolver) {
        emit(body, member.invocationType(), (original, type) -> {
            MethodHandle written =
                    member.resolveConstantDesc(original).asFixedArity().asType(type);
            boolean virtual = member.kind() == Kind.VIRTUAL || member.kind() == Kind.INTERFACE_VIRTUAL;
            return resolver.get()
                    .map(callee -> virtual && canBeOverridden(callee)
                            ? byReceiver(callee, written)
                            : redirection.of(callee, written))
                    .orElse(written);
        });
    }

    /** Returns a virtual call that is redirected for each class of receiver, when one first turns up. */
    private MethodHandle byReceiver(Executable callee, MethodHandle written) {
        MethodType type = written.type();
        Map<Class<?>, MethodHandle> targets = new ConcurrentHashMap<>();
        Function<Object, MethodHandle> select = receiver -> targets.computeIfAbsent(
                receiver.getClass(),
                it -> redirection.of(Members.select(it, callee), written).asType(type));
        return MethodHandles.foldArguments(
                MethodHandles.exactInvoker(type),
                APPLY.bindTo(select).asType(MethodType.methodType(MethodHandle.class, type.parameterType(0))));
    }

    private static MethodHandle functionApply() {
        try {
            return MethodHandles.publicLookup().findVirtual(Function.class, "apply", MethodType.genericMethodType(1));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Function.apply is missing", e);
        }
    }

    private static boolean canBeOverridden(Executable method) {
        return (method.getModifiers() & (Modifier.PRIVATE | Modifier.FINAL)) == 0
                && !Modifier.isFinal(method.getDeclaringClass().getModifiers());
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
        List<ConstantDesc> constants = new ArrayList<>(call.bootstrapArgs());
        CallSearch.callee(call, owner)
                .filter(callee -> !callee.getDeclaringClass().getName().startsWith("java."))
                .ifPresent(callee -> {
                    var member = (DirectMethodHandleDesc) constants.get(LAMBDA_BODY);
                    Bridge bridge = new Bridge("bridge$" + bridges.size(), member, callee);
                    bridges.add(bridge);
                    constants.set(
                            LAMBDA_BODY,
                            MethodHandleDesc.ofMethod(Kind.STATIC, self, bridge.name(), member.invocationType()));
                });
        emit(
                body,
                call.typeSymbol(),
                (original, type) -> bootstrap(call, constants, original, type).dynamicInvoker());
    }

    private void addBridge(ClassBuilder builder, Bridge bridge) {
        MethodTypeDesc type = bridge.member().invocationType();
        builder.withMethodBody(bridge.name(), type, ClassFile.ACC_STATIC, body -> {
            for (int i = 0; i < type.parameterCount(); i++) {
                body.loadLocal(TypeKind.from(type.parameterType(i)), body.parameterSlot(i));
            }
            emitCall(body, bridge.member(), () -> Optional.of(bridge.callee()));
            body.return_(TypeKind.from(type.returnType()));
        });
    }

    private static CallSite bootstrap(
            InvokeDynamicInstruction call, List<ConstantDesc> constants, Lookup original, MethodType type)
            throws Throwable {
        List<Object> arguments = new ArrayList<>(List.of(original, call.name().stringValue(), type));
        for (ConstantDesc constant : constants) {
            arguments.add(constant.resolveConstantDesc(original));
        }
        return (CallSite) call.bootstrapMethod().resolveConstantDesc(original).invokeWithArguments(arguments);
    }

    private void emit(CodeBuilder body, MethodTypeDesc type, Target target) {
        DirectMethodHandleDesc bootstrap = MethodHandleDesc.ofMethod(Kind.STATIC, self, "link$", LINK);
        body.invokedynamic(DynamicCallSiteDesc.of(bootstrap, "_", type, links.size()));
        links.add(new Link(type, target));
    }
}
