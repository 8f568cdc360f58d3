package dev.texel.compiler.ptx;

import static dev.texel.compiler.ptx.PtxBuilder.bits;
import static dev.texel.compiler.ptx.PtxBuilder.typed;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.WorkGroup;
import java.lang.foreign.StructLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Prints a coarsened program as a module of one kernel, whose parameter is an {@link ArgumentBlock}. Every thread runs
 * the body, which makes its own test of the bounds. The text does not depend on the shape of the blocks.
 */
public final class PtxPrinter {
    /** The name of the kernel. */
    public static final String ENTRY = "texel";

    /** The most bytes that one instruction can store. */
    public static final int WIDEST_STORE = 16;

    /** The most threads in a block that is no work-group. The driver limits a thread's registers so that this many fit. */
    public static final int MOST_THREADS = 512;

    /** Targets Maxwell, the oldest GPU whose drivers have seamless cubemaps, with the oldest PTX that supports it. */
    private static final String PREAMBLE = ".version 4.0\n.target sm_50\n.address_size 64\n\n";

    private final PtxBuilder code;
    private final BodyRole role;
    private final Map<Label, String> labels = new HashMap<>();
    private final Map<Value, List<String>> texels = new HashMap<>();
    private final PtxOperands operands;
    private final PtxArithmetic arithmetic;
    private final PtxAccesses accesses;
    private final PtxFetches fetches;
    private final @Nullable PtxFailures failures;

    private PtxPrinter(
            PtxBuilder code,
            Program program,
            ArgumentBlock block,
            int widestStore,
            StructLayout failureRecord,
            BodyRole role) {
        this.code = code;
        this.role = role;
        operands = new PtxOperands(code, block);
        arithmetic = new PtxArithmetic(code, operands);
        accesses = new PtxAccesses(code, operands, program, widestStore, AddressOrder.of(program));
        fetches = new PtxFetches(code, operands, program);
        failures = program.canFail() ? new PtxFailures(code, operands, program.body(), failureRecord, role) : null;
    }

    /**
     * Returns the text of the module.
     *
     * @param widestStore a power of two, up to {@link #WIDEST_STORE}, that divides the address and pitches of all that
     *     the program writes, or reads in elements of several words
     * @param failureRecord what a failing thread fills in: an int {@code site}, and longs {@code index} and {@code
     *     limit}; and the int {@code stop}, which the host sets
     * @param registers how many registers to ask for, for each thread
     */
    public static String print(
            Program program, ArgumentBlock block, int widestStore, StructLayout failureRecord, Registers registers) {
        PtxBuilder code = new PtxBuilder();
        for (BodyRole role : BodyRole.of(program)) {
            PtxPrinter printer = new PtxPrinter(code, program, block, widestStore, failureRecord, role);
            printer.print(program.body());
            if (printer.failures != null) {
                printer.failures.end();
            }
        }
        code.emit("ret");
        String parameter = ".param .align 8 .b8 " + PtxOperands.PARAMETER + "[" + block.parameterBytes() + "]";
        WorkGroup group = program.group();
        String threads = group == null ? MOST_THREADS + registers.directive : Integer.toString(group.items());
        String local = group == null || group.localBytes() == 0
                ? ""
                : ".shared .align 16 .b8 " + PtxAccesses.LOCAL_MEMORY + "[" + group.localBytes() + "];\n";
        return PREAMBLE + local + code.finish(".visible .entry " + ENTRY + "(" + parameter + ") .maxntid " + threads);
    }

    private void print(List<Statement> statements) {
        operands.scoped(() -> statements.stream().filter(this::isInRole).forEach(this::print));
    }

    private boolean isInRole(Statement statement) {
        return switch (statement) {
            case Statement.Store store -> role.works() || store.location().isPrivate();
            case Statement.AtomicAdd _ -> role.works();
            default -> true;
        };
    }

    private void print(Statement statement) {
        switch (statement) {
            case Statement.Let(var temp) -> operands.define(temp, compute(temp));
            case Statement.Assign(var variable, var value) ->
                code.emit("mov" + typed(variable.type()), operands.of(variable), operands.of(value));
            case Statement.Store store -> accesses.store(store.location().isPrivate() ? "" : guard(), store);
            case Statement.AtomicAdd add -> accesses.add(guard(), add);
            case Statement.If branch -> branch(branch);
            case Statement.Block(var label, var body) -> {
                print(body);
                code.place(name(label));
            }
            case Statement.Loop(var label, var body) -> {
                if (failures == null) {
                    code.place(name(label));
                } else {
                    failures.startLoop(name(label), body);
                }
                print(body);
            }
            case Statement.Jump(var label) -> code.emit("bra", name(label));
            case Statement.Poll poll -> Objects.requireNonNull(failures).poll(poll);
            case Statement.Barrier _ -> barrier();
            case Statement.Fail(int site) -> Objects.requireNonNull(failures).fail(site);
        }
    }

    /** A thread that has ended counts as having arrived. One that failed thus reports it before the others go on. */
    private void barrier() {
        if (failures != null) {
            failures.leaveIfFailed();
        }
        code.emit("bar.sync", "0");
    }

    private void branch(Statement.If branch) {
        String condition = operands.of(branch.condition());
        if (branch.body().size() == 1 && branch.body().getFirst() instanceof Statement.Jump(var label)) {
            code.emit("@" + condition + " bra", name(label));
            return;
        }
        String end = code.label();
        code.emit("@!" + condition + " bra", end);
        print(branch.body());
        code.place(end);
    }

    private String compute(Value.Temp temp) {
        return switch (temp.expression()) {
            case Expression.Apply apply -> arithmetic.apply(apply);
            case Expression.Read(var variable) ->
                code.compute(variable.type(), "mov" + bits(variable.type()), operands.of(variable));
            case Expression.Lookup lookup -> new PtxChoices(code, operands).lookup(lookup);
            case Expression.Load(var location) -> accesses.load(location);
            case Expression.Fetch fetch -> {
                List<String> words = fetches.fetch(fetch);
                texels.put(temp, words);
                yield PtxBuilder.vector(words);
            }
            case Expression.Word(var texel, int index) ->
                Objects.requireNonNull(texels.get(texel)).get(index);
            case Expression.Check check -> Objects.requireNonNull(failures).check(check);
        };
    }

    private String guard() {
        return failures == null ? "" : failures.guard();
    }

    private String name(Label label) {
        return labels.computeIfAbsent(label, _ -> code.label());
    }
}
