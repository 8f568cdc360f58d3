package dev.texel.compiler.front;

import dev.texel.compiler.Target;
import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.capture.HostCall;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.launch.Body;
import dev.texel.kernel.launch.Space;
import java.lang.reflect.Executable;
import java.util.List;
import java.util.Optional;

/**
 * Translates a launch's body, with the objects that it has captured now, or refuses it on every device alike.
 *
 * <p>The model of the texture unit is long, so where it is inlined fewer loops unroll, and less is known of their
 * counters. The verdict is therefore always that of the <em>standard</em> translation, in which every fetch is one
 * instruction. If only that one succeeds, a device gets it with the model put in afterwards.
 */
public final class Translator {
    private static final Executable RUN = Members.method(Body.class, "run(JII)V");

    /** On some device each of these becomes the model's hundreds of operations. */
    private static final int MOST_FETCHES = 5_000;

    private Translator() {}

    /** Returns the best translation for a device. */
    public static TranslatedKernel translate(CompileRequest request) {
        Translation direct = new Translation(request, request.target());
        TranslatedKernel kernel;
        try {
            kernel = run(direct);
        } catch (KernelRefusedException | HostCall.Failure refused) {
            if (direct.inlinedModel) {
                return fromStandard(request);
            }
            throw refused;
        }
        if (direct.inlinedModel) {
            Translation standard = new Translation(request, Target.HARDWARE);
            if (!run(standard).required().isEmpty() || !kernel.required().isEmpty()) {
                // The verdict is then a launch's, which must be given the same question on every device.
                return fromStandard(request);
            }
            kernel = standard.rolledLoops.containsAll(direct.rolledLoops) ? kernel : kernel.withFewerLoopsUnrolled();
        }
        return direct.indexedArrays.found().isEmpty() || !kernel.required().isEmpty()
                ? kernel
                : withArraysInMemory(direct).orElse(kernel);
    }

    /**
     * Translates a kernel again, with the {@link IndexedArrays} that were found in private memory. Nothing is known of
     * what memory holds, so this may fail where registers did not. It never changes the verdict.
     */
    private static Optional<TranslatedKernel> withArraysInMemory(Translation first) {
        Translation second = new Translation(first.request, first.target);
        second.privateMakers.addAll(first.indexedArrays.found());
        second.rolledLoops.addAll(first.rolledLoops);
        try {
            return Optional.of(run(second).withFewerLoopsUnrolled());
        } catch (KernelRefusedException | HostCall.Failure _) {
            return Optional.empty();
        }
    }

    /** Returns the standard translation, with the model in the place of each fetch that a device cannot make. */
    public static TranslatedKernel fromStandard(CompileRequest request) {
        Translation translation = new Translation(request, Target.HARDWARE);
        TranslatedKernel kernel = run(translation);
        List<Statement> body = FetchExpansion.apply(translation, kernel.body());
        return kernel.withBody(body, translation.sites());
    }

    private static TranslatedKernel run(Translation translation) {
        Space space = translation.request.launch().space();
        int dimensions = switch (space) {
            case Space.Grid grid -> grid.dimensions();
            case Space.Groups _ -> 3;
            case Space.Range _ -> 1;
            case Space.Loops _ -> 0;
        };
        Type indexType = space instanceof Space.Range ? Type.LONG : Type.INT;
        List<Statement> body = translation.code.nested(() -> Translation.compileToEnd(() -> {
            Value x = translation.code.convert(index(0, indexType, dimensions), Type.LONG);
            List<Symbol> arguments = List.of(
                    Symbol.of(translation.captures.root()),
                    new Scalar(x),
                    new Scalar(index(1, Type.INT, dimensions)),
                    new Scalar(index(2, Type.INT, dimensions)));
            try {
                new Calls(translation).dispatch(RUN, arguments);
            } catch (StackOverflowError _) {
                throw translation.refuse(Refusal.TOO_DEEP);
            }
        }));
        List<RequiredRange> required =
                translation.privateMakers.isEmpty() ? translation.widened.check(body) : List.of();
        if (Statement.all(body).filter(Translator::isFetch).count() > MOST_FETCHES) {
            throw translation.refuse(Refusal.TOO_LARGE, MOST_FETCHES, "fetches");
        }
        List<ParallelCounter> loops = space instanceof Space.Loops ? translation.nest.axes() : List.of();
        return new TranslatedKernel(
                Math.max(dimensions, loops.size()),
                indexType,
                translation.local.group(),
                translation.privateMemory.cells(),
                loops.isEmpty() ? translation.local.zeroedBefore(body) : translation.nest.withCounters(body),
                translation.sites(),
                loops,
                translation.resources,
                translation.captures,
                required,
                false);
    }

    private static boolean isFetch(Statement statement) {
        return statement instanceof Statement.Let(var temp) && temp.expression() instanceof Expression.Fetch;
    }

    private static Value index(int axis, Type type, int dimensions) {
        return axis < dimensions ? new Value.Index(type, axis) : Value.of(0);
    }
}
