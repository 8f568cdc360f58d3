package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.capture.Captures;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.ir.Site;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.kernel.launch.Body;
import dev.texel.kernel.launch.Space;
import java.lang.reflect.Executable;
import java.util.List;

/**
 * A kernel as the front end leaves it: correct but untidy, with slots for all that it met on the way.
 *
 * @param loops the {@code @Parallel} loops that give the index space, by axis; none if the launch gives it
 * @param captures what the kernel reads from the host, to which a pass may add arguments
 */
public record TranslatedKernel(
        int dimensions,
        Type indexType,
        List<Statement> body,
        List<Site> sites,
        List<ParallelCounter> loops,
        Resources resources,
        Captures captures) {
    private static final Executable RUN = Members.method(Body.class, "run(JII)V");

    /** Translates a launch's body, with the objects that it has captured now, or refuses it. */
    public static TranslatedKernel of(CompileRequest request) {
        Translation translation = new Translation(request);
        Space space = request.launch().space();
        if (space instanceof Space.Groups) {
            throw new UnsupportedOperationException("work-groups are not yet compiled");
        }
        int dimensions = space instanceof Space.Grid grid ? grid.dimensions() : space instanceof Space.Range ? 1 : 0;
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
        List<ParallelCounter> loops = space instanceof Space.Loops ? translation.nest.axes() : List.of();
        return new TranslatedKernel(
                Math.max(dimensions, loops.size()),
                indexType,
                loops.isEmpty() ? body : translation.nest.withCounters(body),
                translation.sites(),
                loops,
                translation.resources,
                translation.captures);
    }

    private static Value index(int axis, Type type, int dimensions) {
        return axis < dimensions ? new Value.Index(type, axis) : Value.of(0);
    }
}
