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
    private final Set<Label> gotoTargets = new HashSet<>();

    /**
     * The control flow around a list of statements, which decides how a jump in it is printed.
     *
     * @param next the labels that control reaches by falling off its end
     * @param loop the innermost loop around it
     * @param afterLoop the labels that control reaches by leaving that loop
     */
    private record Scope(
            int depth, Set<Label> next, @Nullable Label loop, Set<Label> afterLoop) {
        Scope indented() {
            return new Scope(depth + 1, next, loop, afterLoop);
        }

        Scope inMiddle() {
            return new Scope(depth, Set.of(), loop, afterLoop);
        }

        Scope endingAt(Label label) {
            Set<Label> more = new HashSet<>(next);
            more.add(label);
            return new Scope(depth, more, loop, afterLoop);
        }
    }

    private OpenClControlFlow(OpenClOperands operands, Function<Statement, List<String>> plain) {
        this.operands = operands;
        this.plain = plain;
    }

    /** Returns the lines of a body, given a way to print the statements that are not control flow. */
    static List<String> print(List<Statement> body, OpenClOperands operands, Function<Statement, List<String>> plain) {
        OpenClControlFlow flow = new OpenClControlFlow(operands, plain);
        flow.print(body, new Scope(0, Set.of(), null, Set.of()));
        return flow.lines;
    }

    private void print(List<Statement> statements, Scope scope) {
        for (int i = 0; i < statements.size(); i++) {
            List<Statement> rest = statements.subList(i + 1, statements.size());
            Scope here = rest.isEmpty() ? scope : scope.inMiddle();
            switch (statements.get(i)) {
                case Statement.If branch
                when skipsRest(branch, scope) && !rest.isEmpty() -> {
                    branch(branch, rest, scope);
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

    private static boolean skipsRest(Statement.If branch, Scope scope) {
        return scope.depth < DEEPEST_ELSE
                && last(branch.body()) instanceof Statement.Jump jump
                && scope.next.contains(jump.label());
    }

    private void branch(Statement.If branch, List<Statement> otherwise, Scope scope) {
        String condition = operands.of(branch.condition());
        if (!otherwise.isEmpty() && branch.body().size() == 1) {
            add(scope, "if (!" + condition + ") {");
        } else {
            add(scope, "if (" + condition + ") {");
            print(branch.body(), scope.indented());
            if (!otherwise.isEmpty()) {
                add(scope, "} else {");
            }
        }
        print(otherwise, scope.indented());
        add(scope, "}");
    }

    private void block(Statement.Block block, Scope scope) {
        print(block.body(), scope.endingAt(block.label()));
        if (gotoTargets.contains(block.label())) {
            add(scope, name(block.label()) + ":;");
        }
    }

    private void loop(Statement.Loop loop, Scope scope) {
        int start = lines.size();
        Statement last = last(loop.body());
        boolean repeats = last instanceof Statement.Jump jump && jump.label().equals(loop.label());
        Scope inside = new Scope(scope.depth + 1, repeats ? Set.of(loop.label()) : Set.of(), loop.label(), scope.next);
        add(scope, "for (;;) {");
        print(loop.body(), inside);
        if (!(last instanceof Statement.Jump || last instanceof Statement.Fail)) {
            add(inside, "break;");
        }
        add(scope, "}");
        if (gotoTargets.contains(loop.label())) {
            lines.set(start, lines.get(start).replace("for", name(loop.label()) + ": for"));
        }
    }

    private void jump(Label label, Scope scope) {
        if (scope.next.contains(label)) {
            return;
        }
        if (label.equals(scope.loop)) {
            add(scope, "continue;");
        } else if (scope.afterLoop.contains(label)) {
            add(scope, "break;");
        } else {
            gotoTargets.add(label);
            add(scope, "goto " + name(label) + ";");
        }
    }

    private static @Nullable Statement last(List<Statement> statements) {
        return statements.isEmpty() ? null : statements.getLast();
    }

    private static String name(Label label) {
        return "L" + label.id();
    }

    private void add(Scope scope, String line) {
        lines.add("    ".repeat(scope.depth) + line);
    }
}
