package dev.texel.compiler.random;

import java.util.ArrayList;
import java.util.List;

/**
 * Writes the random work-group kernel of one seed. Its barriers lie in branches and loops that depend only on {@code
 * u}, which is the same throughout a group. Between them are the statements of any other random kernel.
 */
final class GroupKernelGenerator {
    private static final int DEPTH = 2;

    /** How many of the items' own statements may be branches or loops. */
    private static final int STATEMENTS = 4;

    private static final String START = """
            long h = 1;
            int n = item.groupWidth() * item.groupHeight() * item.groupDepth();
            int me = item.localIndex();
            int u = in.small + 5 * item.groupX() + 11 * item.groupY() + 23 * item.groupZ();
            byte[] bytes = item.localBytes(n);
            long[] ring = item.localLongs(n);
            float[] front = item.localFloats(n);
            float[] back = item.localFloats(n);
            int[] sums = item.localInts(2);""";

    /** Draws 0 to 3 for the whole group. */
    private static final String DRAW = "((u = u * 1103515245 + 12345) >>> 30)";

    private static final List<String> MEETINGS = Sort.rules("""
            item.barrier(); ¦ h = mix(h, pass(item, ring, h + $long)); ¦ h += $int + pass(item, ring, h) * $long;
            { front[me] = $float; item.barrier(); h = mix(h, front[n - 1 - me]); var %n = front; front = back; back = %n; }
            { bytes[me] += $byte; item.barrier(); h = mix(h, bytes[(me + 2) % n]); item.barrier(); }
            { item.atomicAdd(sums, $int & 1, $int); item.barrier(); h = mix(h, sums[me & 1]); item.barrier(); }
            { var %n = in.blocky.sample4($float, 1); item.barrier(); h = mix(h, $boolean ? %n.x() : %n.w()); }
            """);

    /** Here {@code %u} is a draw, {@code %k} a counter, {@code %l} a label, and each {@code %b} a block. */
    private static final List<String> CONTROL = Sort.rules("""
            if (%u < 2) %b ¦ if (%u < 2) %b else %b ¦ %l: { %b %b }
            switch (%u) { case 0: %b case 1: %b break; case 3: %b }
            %l: for (int %k = 0; %k < 2; %k++) %b ¦ %l: for (int %k = %u; %k >= 0; %k--) %b
            { int %k = 0; %l: do %b while (++%k < 3 && %u > 0); } ¦ { int %k = 0; %l: while (%k++ < in.small) %b }
            """);

    private final KernelGenerator items;

    private GroupKernelGenerator(long seed) {
        this.items = new KernelGenerator(seed, STATEMENTS);
    }

    static String source(long seed) {
        GroupKernelGenerator generator = new GroupKernelGenerator(seed);
        String body = KernelGenerator.braces(
                List.of(START, generator.block(Scope.EMPTY, List.of("return h;"), DEPTH), "return ~h;"));
        return generator.items.classWith("GroupSubject", "public long at(World in, int i, WorkItem item) " + body);
    }

    /** Returns a block whose locals are hashed at its end, and so live across its barriers. */
    private String block(Scope outer, List<String> jumps, int depth) {
        List<String> lines = new ArrayList<>();
        Scope scope = outer;
        for (int i = 0; i < depth; i++) {
            scope = items.declare(scope, lines);
        }
        String meeting = items.expand(items.pick(MEETINGS), scope, 0);
        String jump = "if (%s == 0) %s".formatted(DRAW, items.pick(jumps));
        String inner = depth > 0 ? control(scope, jumps, depth - 1) : "";
        List<String> middle = depth == DEPTH ? List.of(meeting, inner) : List.of(meeting, jump, inner);
        lines.addAll(items.shuffled(middle));
        items.statements(scope, 1, outer, lines);
        return KernelGenerator.braces(lines);
    }

    private String control(Scope scope, List<String> outerJumps, int depth) {
        String rule = items.pick(CONTROL);
        String label = items.name("all");
        List<String> jumps = new ArrayList<>(outerJumps);
        if (rule.contains("%l")) {
            jumps.add("break " + label + ";");
        }
        if (rule.contains("%k")) {
            jumps.add("continue " + label + ";");
        }
        String[] parts = rule.replace("%u", DRAW)
                .replace("%k", items.name("k"))
                .replace("%l", label)
                .split("%b", -1);
        StringBuilder text = new StringBuilder(parts[0]);
        for (int i = 1; i < parts.length; i++) {
            text.append(block(scope, jumps, depth)).append(parts[i]);
        }
        return text.toString();
    }
}
