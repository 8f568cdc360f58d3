package dev.texel.compiler.front;

import dev.texel.compiler.capture.Captures;
import dev.texel.compiler.ir.PrivateCells;
import dev.texel.compiler.ir.Site;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.WorkGroup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as the front end leaves it: correct but untidy, with slots for all that it met on the way.
 *
 * @param loops the {@code @Parallel} loops that give the index space, by axis; none if the launch gives it
 * @param captures what the kernel reads from the host, to which a pass may add arguments
 * @param required what each launch must show, or be refused
 * @param fewerLoopsUnrolled whether it may have a loop or a branch that the {@linkplain Translator standard translation}
 *     folds away, and so may seem to touch data that it never does
 */
public record TranslatedKernel(
        int dimensions,
        Type indexType,
        @Nullable WorkGroup group,
        PrivateCells privateCells,
        List<Statement> body,
        List<Site> sites,
        List<ParallelCounter> loops,
        Resources resources,
        Captures captures,
        List<RequiredRange> required,
        boolean fewerLoopsUnrolled) {
    TranslatedKernel withBody(List<Statement> other, List<Site> itsSites) {
        return new TranslatedKernel(
                dimensions,
                indexType,
                group,
                privateCells,
                other,
                itsSites,
                loops,
                resources,
                captures,
                required,
                fewerLoopsUnrolled);
    }

    TranslatedKernel withFewerLoopsUnrolled() {
        return new TranslatedKernel(
                dimensions, indexType, group, privateCells, body, sites, loops, resources, captures, required, true);
    }
}
