package dev.texel.compiler.opencl;

import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lays out blocks, loops and jumps as C: with {@code else}, {@code break} and {@code continue} where they serve. */
final class OpenClControlFlow {
    /** Compilers limit nesting, so a long chain of cases goes on with {@code goto}. */
    private static final int DEEPEST_ELSE = 16;

    private final Function<Statement, List<String>> plain;
    private final OpenClOperands operands;
    private final List<String> lines = new ArrayList<>();
    private final Set<Label> goneTo = new HashSet<>();

    /**
     * Where a list of statements stands.
     *
     * @param next the labels that control reaches by falling off its end
     * @param loop the innermost loop around it
     * @param afterLoop the labels that control reaches by leaving that loop
     */
    private record Place(
            int depth, Set<Label> next, @Nullable Label loop, Set<Label> afterLoop) {
        Place indented() {
            return new Place(depth + 1, next, loop, afterLoop);
        }

        Place inMiddle() {
            return new Place(depth, Set.of(), loop, afterLoop);
        }

        Place endingAt(Label label) {
            Set<Label> more = new HashSet<>(next);
            more.add(label);
            return new Place(depth, more, loop, afterLoop);
        }
    }

    private OpenClControlFlow(OpenClOperands operands, Function<Statement, List<String>> plain) {
        this.operands = operands;
        this.plain = plain;
    }

    /** Returns the lines of a body, given a way to print the statements that are not control flow. */
    static List<String> print(List<Statement> body, OpenClOperands operands, Function<Statement, List<String>> plain) {
        OpenClControlFlow flow = new OpenClControlFlow(operands, plain);
        flow.print(body, new Place(0, Set.of(), null, Set.of()));
        return flow.lines;
    }

    private void print(List<Statement> statements, Place place) {
        for (int i = 0; i < statements.size(); i++) {
            List<Statement> rest = statements.subList(i + 1, statements.size());
            Place here = rest.isEmpty() ? place : place.inMiddle();
            switch (statements.get(i)) {
                case Statement.If branch
                when skipsRest(branch, place) && !rest.isEmpty() -> {
                    branch(branch, rest, place);
                    return;
                }
                case Statement.If branch -> branch(branch, List.of(), here);
                case Statement.Block block -> block(block, here);
                case Statement.Loop loop -> loop(loop, here);
                case Statement.Jump jump -> jump(jump.label(), here);
                case Statement other -> plain.apply(other).forEach(line -> add(here, line));
            }
        }
    }

    private static boolean skipsRest(Statement.If branch, Place place) {
        return place.depth < DEEPEST_ELSE
                && last(branch.body()) instanceof Statement.Jump jump
                && place.next.contains(jump.label());
    }

    private void branch(Statement.If branch, List<Statement> otherwise, Place place) {
        String condition = operands.of(branch.condition());
        if (!otherwise.isEmpty() && branch.body().size() == 1) {
            add(place, "if (!" + condition + ") {");
        } else {
            add(place, "if (" + condition + ") {");
            print(branch.body(), place.indented());
            if (!otherwise.isEmpty()) {
                add(place, "} else {");
            }
        }
        print(otherwise, place.indented());
        add(place, "}");
    }

    private void block(Statement.Block block, Place place) {
        print(block.body(), place.endingAt(block.label()));
        if (goneTo.contains(block.label())) {
            add(place, name(block.label()) + ":;");
        }
    }

    private void loop(Statement.Loop loop, Place place) {
        int start = lines.size();
        Statement last = last(loop.body());
        boolean repeats = last instanceof Statement.Jump jump && jump.label().equals(loop.label());
        Place inside = new Place(place.depth + 1, repeats ? Set.of(loop.label()) : Set.of(), loop.label(), place.next);
        add(place, "for (;;) {");
        print(loop.body(), inside);
        if (!(last instanceof Statement.Jump || last instanceof Statement.Fail)) {
            add(inside, "break;");
        }
        add(place, "}");
        if (goneTo.contains(loop.label())) {
            lines.set(start, lines.get(start).replace("for", name(loop.label()) + ": for"));
        }
    }

    private void jump(Label label, Place place) {
        if (place.next.contains(label)) {
            return;
        }
        if (label.equals(place.loop)) {
            add(place, "continue;");
        } else if (place.afterLoop.contains(label)) {
            add(place, "break;");
        } else {
            goneTo.add(label);
            add(place, "goto " + name(label) + ";");
        }
    }

    private static @Nullable Statement last(List<Statement> statements) {
        return statements.isEmpty() ? null : statements.getLast();
    }

    private static String name(Label label) {
        return "L" + label.id();
    }

    private void add(Place place, String line) {
        lines.add("    ".repeat(place.depth) + line);
    }
}
