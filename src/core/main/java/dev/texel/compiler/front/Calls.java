package dev.texel.compiler.front;

import static dev.texel.compiler.front.Symbol.Empty.UNUSED;

import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.bytecode.MethodCode;
import dev.texel.compiler.bytecode.SwitchMaps;
import dev.texel.compiler.capture.Captured.Path;
import dev.texel.compiler.front.Symbol.Host;
import dev.texel.compiler.front.Symbol.Ref;
import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.library.Substitutions;
import dev.texel.data.memory.OnHost;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the method that a call reaches, and inlines it. */
final class Calls {
    /**
     * How deeply a method may be inlined within itself. Composed functions do that without being recursive, so it
     * cannot simply be refused.
     */
    static final int DEEPEST_REENTRY = 12;

    private final Translation translation;
    private final Choices choices;

    Calls(Translation translation) {
        this.translation = translation;
        this.choices = new Choices(translation);
    }

    /**
     * Compiles a call instruction. The objects that the calling method made are numbered from {@code firstObject} on.
     */
    void invoke(InvokeInstruction instruction, Frame frame, int firstObject) {
        Class<?> owner = Members.type(instruction.owner(), translation.here().owner());
        String signature = instruction.name().stringValue() + instruction.type().stringValue();
        Executable method = Members.findMethod(owner, signature)
                .orElseThrow(() -> translation.refuse(
                        Refusal.UNSUPPORTED,
                        owner.getSimpleName() + "." + instruction.name(),
                        "call a plain method instead"));
        List<Symbol> arguments = frame.pop(Members.arguments(method).size());
        boolean virtual =
                instruction.opcode() == Opcode.INVOKEVIRTUAL || instruction.opcode() == Opcode.INVOKEINTERFACE;
        Symbol result = virtual ? dispatch(method, arguments) : call(method, arguments);
        // An object is finished only in the method that made it, and not after a call of this(...) or super(...).
        if (method instanceof Constructor && arguments.getFirst() instanceof Ref made && made.id() >= firstObject) {
            frame.replace(made, finished(made));
        } else if (Members.result(method) != void.class) {
            frame.push(result);
        }
    }

    /**
     * Returns an object whose constructor has run. If it is immutable and nothing else refers to it, it leaves the heap
     * and is passed on by value, as its contents.
     */
    Symbol finished(Ref made) {
        Struct contents = translation.heap.get(made);
        if (!Members.isImmutable(contents.type()) || translation.heap.refersTo(made)) {
            return made;
        }
        translation.heap = translation.heap.without(made);
        return contents;
    }

    /** Makes a virtual call: of the method that overrides this one in the receiver's class. */
    Symbol dispatch(Executable declared, List<Symbol> arguments) {
        Symbol receiver = choices.nonNull(arguments.getFirst());
        if (Modifier.isPrivate(declared.getModifiers())) {
            return call(declared, with(receiver, arguments));
        }
        List<Executable> methods = receiver.options().stream()
                .map(option -> select(declared, option))
                .distinct()
                .toList();
        if (methods.size() == 1
                && receiver.options().stream().noneMatch(option -> isLambdaBody(methods.getFirst(), option))) {
            return callSelected(declared, methods.getFirst(), with(receiver, arguments));
        }
        return choices.split(receiver, option -> {
            Executable method = select(declared, option);
            return isLambdaBody(method, option)
                    ? new LambdaCalls(translation).call(declared, with(option, arguments))
                    : callSelected(declared, method, with(option, arguments));
        });
    }

    /** Calls exactly this method. */
    Symbol call(Executable method, List<Symbol> arguments) {
        Optional<Symbol> intrinsic = Intrinsics.call(translation, method, arguments);
        if (intrinsic.isPresent()) {
            return intrinsic.get();
        }
        Optional<Method> substitute = Substitutions.of(method);
        if (substitute.isPresent()) {
            translation.resources.noteSubstitution(method);
            return call(substitute.get(), arguments);
        }
        if (SwitchMaps.isTable(method)) {
            return new FieldAccess(translation).switchMap(method);
        }
        if (ConstantSamplers.canFold(method, arguments)) {
            return new ConstantSamplers(translation).fold((Method) method, arguments);
        }
        return method.isAnnotationPresent(OnHost.class)
                ? onHost((Method) method, arguments)
                : inline(method, arguments);
    }

    /** Compiles a method's own bytecode. */
    Symbol inline(Executable method, List<Symbol> arguments) {
        Forbidden.requireCallable(method, arguments, translation);
        MethodCode code = translation
                .classes
                .code(method)
                .orElseThrow(() -> translation.refuse(Refusal.NO_BYTECODE, Forbidden.name(method)));
        CallChain caller = translation.position;
        if (caller != null
                && caller.chain().filter(call -> call.method().equals(code)).count() >= DEEPEST_REENTRY) {
            throw translation.refuse(Refusal.RECURSION, Forbidden.name(method));
        }
        return new Activation(translation, code).run(arguments);
    }

    /**
     * Calls the method that {@link #dispatch} selected. The fields of the JDK's lists cannot be read, so a call on such
     * a list goes to the method of {@link List}, which may have an intrinsic or a stand-in.
     */
    private Symbol callSelected(Executable declared, Executable method, List<Symbol> arguments) {
        boolean list = Types.isJdk(method.getDeclaringClass())
                && arguments.getFirst().options().stream()
                        .allMatch(o -> o instanceof Host(var path) && path.sample() instanceof List);
        return call(
                list
                        ? Members.findMethod(List.class, Members.signature(declared))
                                .orElse(method)
                        : method,
                arguments);
    }

    private Executable select(Executable declared, Symbol receiver) {
        return Types.all(receiver, translation.heap)
                .filter(declared.getDeclaringClass()::isAssignableFrom)
                .map(type -> Members.select(type, declared))
                .min(Comparator.comparing(method -> Modifier.isAbstract(method.getModifiers())))
                .orElseThrow(() -> translation.fail("ClassCastException"));
    }

    private static boolean isLambdaBody(Executable method, Symbol receiver) {
        boolean madeHere = receiver instanceof Struct struct && struct.lambda() != null;
        return madeHere
                ? Modifier.isAbstract(method.getModifiers())
                : method.getDeclaringClass().isHidden();
    }

    private Symbol onHost(Method method, List<Symbol> arguments) {
        List<Path> paths = new ArrayList<>();
        for (Symbol argument : arguments) {
            int place = paths.size();
            switch (argument) {
                case Host(var path) -> paths.add(path);
                case Symbol.Choice _ -> {
                    return choices.map(argument, option -> onHost(method, with(place, option, arguments)));
                }
                case Symbol.Scalar(Value.Constant known) ->
                    paths.add(translation.captures.constant(
                            Types.box(known, Members.arguments(method).get(place))));
                default -> throw translation.refuse(Refusal.HOST_ONLY, Forbidden.name(method));
            }
        }
        Symbol result = Symbol.of(translation.captures.call(method, paths));
        return method.getReturnType() == void.class ? UNUSED : result;
    }

    private static List<Symbol> with(Symbol receiver, List<Symbol> arguments) {
        return with(0, receiver, arguments);
    }

    /** Returns the arguments of a call, with one of them replaced. */
    static List<Symbol> with(int place, Symbol argument, List<Symbol> arguments) {
        List<Symbol> changed = new ArrayList<>(arguments);
        changed.set(place, argument);
        return changed;
    }
}
