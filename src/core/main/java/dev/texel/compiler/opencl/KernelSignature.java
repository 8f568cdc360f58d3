package dev.texel.compiler.opencl;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.compiler.opencl.KernelParameter.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Collects the parameters that a kernel's code uses, and decides how each reaches it. */
final class KernelSignature {
    /** The ways to pass parameters, the fastest first. Each needs fewer parameters than the one before. */
    enum Passing {
        DIRECT,
        TABLE,
        /** A table, and a pool of the memories that are only read. */
        POOLED_INPUTS,
        /** A table, and a pool of all memories. */
        POOLED_MEMORIES
    }

    private final Program program;
    private final Prelude prelude;
    private final Passing passing;
    private final SortedSet<KernelParameter> direct =
            new TreeSet<>(comparing(KernelParameter::kind).thenComparingInt(KernelParameter::slot));
    private final Map<KernelParameter, Long> positions = new LinkedHashMap<>();
    private final SortedSet<Integer> pooled = new TreeSet<>();

    KernelSignature(Program program, Prelude prelude, Passing passing) {
        this.program = program;
        this.prelude = prelude;
        this.passing = passing;
    }

    String use(Kind kind, int slot) {
        return use(KernelParameter.of(kind, slot));
    }

    /** Returns the code for a parameter's value. */
    String use(KernelParameter parameter) {
        if (isInTable(parameter)) {
            return fromTable(parameter.type(), Long.toString(position(parameter)));
        }
        if (parameter.kind() == Kind.BUFFER && isInPool(parameter.slot())) {
            pooled.add(parameter.slot());
            return use(Kind.POOL, 0);
        }
        direct.add(parameter);
        return parameter.name();
    }

    /** Returns the code for one of several parameters of a kind and type. */
    String choose(List<KernelParameter> options, String index) {
        KernelParameter first = options.getFirst();
        if (options.size() > 1 && isInTable(first)) {
            return fromTable(
                    first.type(),
                    prelude.lookupConstant(options.stream().map(this::position).toList(), index));
        }
        return Syntax.choice(options.stream().map(this::use).toList(), index);
    }

    private boolean isInTable(KernelParameter parameter) {
        return passing != Passing.DIRECT && parameter.suitsTable();
    }

    private boolean isInPool(int slot) {
        return passing == Passing.POOLED_MEMORIES
                || (passing == Passing.POOLED_INPUTS
                        && program.memories().get(slot).constant());
    }

    private long position(KernelParameter parameter) {
        return positions.computeIfAbsent(parameter, _ -> (long) positions.size());
    }

    private String fromTable(Type type, String position) {
        return Syntax.fromBits(type, use(Kind.TABLE, 0) + "[" + position + "]");
    }

    /** Returns the whole source, given the statements of the kernel. */
    KernelSource sourceWithBody(String body) {
        String head =
                direct.stream().map(p -> "\n        " + type(p) + p.name()).collect(joining(","));
        String shape = program.group() instanceof WorkGroup(int width, int height, int depth, int _)
                ? "__attribute__((reqd_work_group_size(%d, %d, %d)))\n".formatted(width, height, depth)
                : "";
        String text =
                prelude.text() + shape + "kernel void " + KernelSource.ENTRY + "(" + head + ") {\n" + body + "}\n";
        return new KernelSource(text, List.copyOf(direct), List.copyOf(positions.keySet()), List.copyOf(pooled));
    }

    private String type(KernelParameter parameter) {
        String readOnly = "global const uchar *restrict ";
        return switch (parameter.kind()) {
            case BUFFER -> program.memories().get(parameter.slot()).constant() ? readOnly : "global uchar *";
            case POOL -> passing == Passing.POOLED_INPUTS ? readOnly : "global uchar *";
            case IMAGE ->
                "read_only "
                        + ImageType.of(program.textures().get(parameter.slot()).shape()).keyword + " ";
            case SAMPLER -> "sampler_t ";
            case TABLE -> "global const long *restrict ";
            case FAILURES -> "global Failure *";
            // A kernel cannot take a bool.
            default -> Syntax.type(parameter.type() == Type.BOOL ? Type.INT : parameter.type()) + " ";
        };
    }
}
