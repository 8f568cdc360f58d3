package dev.texel.compiler.random;

import static java.util.stream.Collectors.joining;

import dev.texel.compiler.random.Scope.Local;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the random kernel of one seed. Every method keeps a hash {@code h} of values that it has seen. */
final class KernelGenerator {
    private static final Pattern HOLE = Pattern.compile("([$@#])([a-z]+)");
    private static final Pattern HANDLER = Pattern.compile("try |case Tagged\\(");
    private static final int STATEMENTS = 14;
    private static final int DEPTH = 2;

    /** Here {@code $block} is a block, and {@code $exit} one that may end in a jump. */
    private static final List<String> ACTIONS = Sort.rules("""
            #int = $int; ¦ #int += $float; ¦ #long ^= $long; ¦ #float = $float; ¦ #float += $double; ¦ #double = $double;
            #byte *= $int; ¦ #char += $int; ¦ #boolean = $boolean; ¦ #pair = $pair; ¦ #shape = $shape; ¦ #mode = $mode;
            { int %n = #int; #int = @int; #int = %n; } ¦ h = mix(h, $int); ¦ h = mix(h, $float); ¦ h += $long;
            @ints[$int & 3] = $int; ¦ @ints[1] += $int; ¦ @doubles[Math.floorMod($int, 3)] = $double;
            @longs[$int & 7] = $long; ¦ @longs[9] += @longs[$int & 7]; ¦ @floats[$int & 3] += $float; ¦ @floats[128] -= h;
            #floats = $floats; ¦ #longs = $longs;
            $tally.add($float); ¦ @tally.count -= $int;
            in.notes.set(4 * i + ($int & 3), $int); ¦ in.counts.atomicAdd($int & 3, $int); ¦ in.sums.atomicAdd($int & 1, finite($float));
            """);

    private static final List<String> BRANCHES = Sort.rules("""
            if ($boolean) $exit ¦ if ($boolean) $exit ¦ if ($boolean) $block else $exit ¦ if ($boolean) $exit else $block
            if ($boolean) $exit else if ($boolean) $exit else $block ¦ try $block finally { h++; }
            switch ($int & 7) { case 0: $block case 1, 2: $block break; default: $block case 6: $exit }
            switch ($int) { case -1 -> $exit case 0, 1000 -> $block case Integer.MAX_VALUE -> h--; default -> {} }
            switch ($mode) { case SAME -> $exit case FLIP -> $block default -> {} }
            switch ($shape) { case Disc %n when %n.radius() < i -> $exit case Tagged(var _, Mode %n) -> h = mix(h, %n); case Blank _ -> $block default -> {} }
            """);

    /** Each has the counter {@code %k}, the label {@code %l} and the body {@code %b}. */
    private static final List<String> LOOPS = Sort.rules("""
            %l: for (int %k = 0; %k < 2; %k++) %b ¦ %l: for (int %k = 5; %k > 0; %k -= 2) %b
            %l: for (int %k = $int & 3; %k >= 0; %k--) %b ¦ %l: for (int %k = 0; %k < in.small; %k++) %b
            %l: for (int %k = i & 7; %k < 7 && $boolean; %k += 2) %b ¦ %l: for (int %k : @ints) %b
            { int %k = 0; %l: while (%k++ < (i & 3)) %b } ¦ { int %k = 0; %l: do %b while (++%k < 3 && $boolean); }
            { int %k = i; %l: while (true) { if ((%k >>= 2) == 0) break; %b } }
            """);

    private final long seed;
    private final SplittableRandom random;
    private final List<String> methods = new ArrayList<>();
    private int statementsLeft;
    private int names;

    KernelGenerator(long seed, int statements) {
        this.statementsLeft = statements;
        this.seed = seed;
        this.random = new SplittableRandom(seed);
    }

    static String className(long seed) {
        return "Kernel" + Long.toUnsignedString(seed);
    }

    static String source(long seed) {
        KernelGenerator generator = new KernelGenerator(seed, STATEMENTS);
        String body = generator.body(Scope.EMPTY, 5, "return h + $long;");
        return generator.classWith("Subject", "public long at(World in, int i) " + body);
    }

    /** Returns the class of a method, with the helpers that it calls. */
    String classWith(String implemented, String method) {
        return """
                import static dev.texel.compiler.random.Props.*;
                import dev.texel.kernel.WorkItem;
                import java.util.function.IntUnaryOperator;

                public class %s implements %s {
                %s%s}
                """.formatted(
                        className(seed),
                        implemented,
                        method.indent(4),
                        String.join("\n", methods).indent(4));
    }

    /** Returns the body of a method, a lambda or a switch expression's case, which ends by a rule. */
    private String body(Scope outer, int declarations, String result) {
        Scope scope = outer.withJumps(result);
        List<String> lines = new ArrayList<>(List.of("long h = 1;"));
        for (int i = 0; i < declarations; i++) {
            scope = declare(scope, lines);
        }
        scope = statements(scope, declarations, outer, lines);
        lines.add(expand(result, scope, 1));
        return braces(lines);
    }

    private String block(Scope outer, boolean mayJump) {
        List<String> lines = new ArrayList<>();
        Scope scope = statements(outer, random.nextInt(1, 4), outer, lines);
        if (mayJump && !scope.jumps().isEmpty() && random.nextInt(3) > 0) {
            lines.add(expand(pick(scope.jumps()), scope, 1));
        }
        return braces(lines);
    }

    /** Adds statements, and then hashes most of the locals that the outer scope lacks. */
    Scope statements(Scope start, int count, Scope outer, List<String> lines) {
        Scope scope = start;
        for (int i = 0; i < count; i++) {
            switch (random.nextInt(statementsLeft-- > 0 ? 10 : 3)) {
                case 0, 1, 2 -> lines.add(expand(pick(ACTIONS, scope), scope, DEPTH));
                case 3, 4, 5 -> lines.add(expand(pick(BRANCHES, scope), scope, DEPTH));
                case 6, 7 -> lines.add(loop(scope));
                case 8 -> lines.add(random.nextBoolean() ? alias(scope) : labelled(scope));
                default -> scope = declare(scope, lines);
            }
        }
        scope.locals().stream()
                .skip(outer.locals().size())
                .filter(_ -> random.nextInt(8) > 0)
                .forEach(local -> lines.add("h = mix(h, %s);".formatted(local.name())));
        return scope;
    }

    Scope declare(Scope scope, List<String> lines) {
        Sort sort = sort();
        var local = new Local(sort, name("v"), sort != Sort.FUNCTION && random.nextInt(4) > 0);
        lines.add(local.declaration() + " = " + expression(sort, scope, DEPTH) + ";");
        return scope.with(local);
    }

    private String loop(Scope scope) {
        String counter = name("k");
        String label = name("loop");
        Scope inner = scope.withJumps("break " + label + ";", "continue " + label + ";");
        var copy = new Local(Sort.INT, name("v"), false);
        String body = braces(List.of(copy.declaration() + " = " + counter + ";", block(inner.with(copy), false)));
        return expand(pick(LOOPS, scope), scope, 1)
                .replace("%k", counter)
                .replace("%l", label)
                .replace("%b", body);
    }

    private String labelled(Scope scope) {
        String label = name("block");
        return label + ": " + block(scope.withJumps("break " + label + ";"), false);
    }

    /** Points a variable at an older one's object, which no loop between them can have made. */
    private String alias(Scope scope) {
        for (Sort sort : List.of(Sort.TALLY, Sort.INTS, Sort.FLOATS, Sort.LONGS)) {
            List<String> all = scope.names(sort);
            if (all.size() > 1 && scope.assignableNames(sort).contains(all.getLast())) {
                return all.getLast() + " = " + pick(all) + ";";
            }
        }
        return loop(scope);
    }

    private String expression(Sort sort, Scope scope, int depth) {
        if (depth <= 0 || random.nextInt(6) == 0) {
            List<String> locals = scope.names(sort);
            return !locals.isEmpty() && random.nextInt(4) > 0 ? pick(locals) : expand(pick(sort.leaves()), scope, 0);
        }
        int kind = random.nextInt(24);
        if (kind < (sort.isValue() && sort.rules().size() > 5 ? 3 : 8)) {
            String either = expression(sort, scope, depth - 1);
            return "(%s ? %s : %s)"
                    .formatted(expression(Sort.BOOLEAN, scope, depth - 1), either, expression(sort, scope, depth - 1));
        }
        if (kind > 21 && statementsLeft > 0) {
            statementsLeft--;
            return sort == Sort.FUNCTION ? lambda(scope) : kind == 22 ? call(sort, scope) : yielding(sort, scope);
        }
        return expand(pick(sort.rules(), scope), scope, depth - 1);
    }

    private String call(Sort result, Scope scope) {
        List<Local> parameters = Stream.generate(() -> new Local(sort(), name("p"), random.nextBoolean()))
                .limit(random.nextInt(1, 4))
                .toList();
        String name = name("helper");
        String body = body(new Scope(parameters, List.of()), 2, "return " + hashed(result) + ";");
        String declarations = parameters.stream().map(Local::declaration).collect(joining(", "));
        methods.add("static %s %s(World in, int i, %s) %s".formatted(result.type, name, declarations, body));
        return parameters.stream()
                .map(parameter -> expression(parameter.sort(), scope, 1))
                .collect(joining(", ", name + "(in, i, ", ")"));
    }

    private String lambda(Scope scope) {
        var parameter = new Local(Sort.INT, name("p"), false);
        String body = body(scope.captured().with(parameter), 1, "return " + hashed(Sort.INT) + ";");
        return "((IntUnaryOperator) %s -> %s)".formatted(parameter.name(), withOwnHash(body));
    }

    /** Statements within an expression run with operands waiting on the JVM's stack. */
    private String yielding(Sort sort, Scope scope) {
        String body = body(scope.withoutJumps(), 1, "yield " + hashed(sort) + ";");
        if (HANDLER.matcher(body).find()) {
            // javac 25 crashes on a try or a record pattern here, if a long or a double is among those operands.
            return yielding(sort, scope);
        }
        return "((%s) switch (i & 1) { case 0 -> %s default -> %s; })"
                .formatted(sort.type, withOwnHash(body), expression(sort, scope, 0));
    }

    private String withOwnHash(String body) {
        return body.replaceAll("\\bh\\b", name("h"));
    }

    /** Returns a rule for a value that depends on the hash. */
    private static String hashed(Sort sort) {
        String hole = "$" + sort.name().toLowerCase(Locale.ROOT);
        return sort.compareTo(Sort.BOOLEAN) < 0
                ? "(%s) (h %% 97 + %s)".formatted(sort.type, hole)
                : "h %% 3 == 0 ? %s : %s".formatted(hole, hole);
    }

    String expand(String rule, Scope scope, int depth) {
        return HOLE.matcher(rule.replace("%n", name("n")))
                .replaceAll(hole -> Matcher.quoteReplacement(fill(hole, scope, depth)));
    }

    private String fill(MatchResult hole, Scope scope, int depth) {
        return switch (hole.group()) {
            case "$block" -> block(scope, false);
            case "$exit" -> block(scope, true);
            case String s when s.startsWith("$") -> expression(Sort.named(hole.group(2)), scope, depth);
            default -> pick(variables(hole, scope));
        };
    }

    private static List<String> variables(MatchResult hole, Scope scope) {
        Sort sort = Sort.named(hole.group(2));
        return hole.group(1).equals("#") ? scope.assignableNames(sort) : scope.names(sort);
    }

    /** Picks among the rules for which the scope has the variables. */
    private String pick(List<String> rules, Scope scope) {
        while (true) {
            String rule = pick(rules);
            if (HOLE.matcher(rule)
                    .results()
                    .allMatch(
                            h -> h.group(1).equals("$") || !variables(h, scope).isEmpty())) {
                return rule;
            }
        }
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    List<String> shuffled(List<String> lines) {
        List<String> copy = new ArrayList<>(lines);
        Collections.shuffle(copy, random);
        return copy;
    }

    private Sort sort() {
        return pick(random.nextInt(3) == 0 ? List.of(Sort.INT, Sort.INT, Sort.FLOAT) : List.of(Sort.values()));
    }

    String name(String stem) {
        return stem + names++;
    }

    static String braces(List<String> lines) {
        return "{\n" + String.join("\n", lines).indent(4) + "}";
    }
}
