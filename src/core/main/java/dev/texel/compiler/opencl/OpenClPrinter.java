package dev.texel.compiler.opencl;

import static java.util.Comparator.comparingInt;

import dev.texel.compiler.Pipeline;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.compiler.opencl.KernelParameter.Kind;
import dev.texel.compiler.pass.BarrierPhases;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Prints a program as one kernel, of which each work-item runs one index or one tile. A failure ends that work-item. */
final class OpenClPrinter {
    private final Program program;
    private final boolean hasBarriers;
    private final Prelude prelude;
    private final SortedSet<Variable> variables = new TreeSet<>(comparingInt(Variable::id));
    private final KernelSignature signature;
    private final OpenClOperands operands;
    private final OpenClArithmetic arithmetic;
    private final OpenClAccesses accesses;
    private final OpenClFetches fetches;

    private OpenClPrinter(Program program, Dialect dialect, KernelSignature.Passing passing) {
        this.program = program;
        this.hasBarriers = Statement.hasBarriers(program.body());
        this.prelude = new Prelude(dialect);
        this.signature = new KernelSignature(program, prelude, passing);
        this.operands = new OpenClOperands(signature, prelude);
        this.arithmetic = new OpenClArithmetic(dialect, prelude);
        this.accesses = new OpenClAccesses(program, operands, prelude);
        this.fetches = new OpenClFetches(program, dialect, operands, prelude);
    }

    static KernelSource print(Program program, Dialect dialect, KernelSignature.Passing passing) {
        return new OpenClPrinter(program, dialect, passing).print();
    }

    private KernelSource print() {
        List<String> lines = new ArrayList<>();
        for (int axis = 0; axis < Math.max(program.dimensions(), 1); axis++) {
            lines.addAll(index(program.index(axis)));
        }
        WorkGroup group = program.group();
        if (group != null && group.localBytes() > 0) {
            lines.add("local ulong " + OpenClAccesses.LOCAL_MEMORY + "[" + group.localBytes() / Long.BYTES + "];");
        }
        for (Type type : List.of(Type.INT, Type.LONG)) {
            int cells = program.privateCells().of(type);
            if (cells > 0) {
                lines.add(declare(type, OpenClAccesses.privateMemory(type)) + "[" + cells + "];");
            }
        }
        List<String> body = hasBarriers ? phases() : print(program.body());
        variables.forEach(variable -> lines.add(declare(variable.type(), name(variable)) + " = 0;"));
        if (Statement.all(program.body()).anyMatch(Statement.Poll.class::isInstance)) {
            lines.add("int credit = " + Statement.Poll.INTERVAL + ";");
        }
        lines.addAll(body);
        return signature.sourceWithBody(String.join("\n", lines).indent(4));
    }

    private List<String> print(List<Statement> body) {
        return OpenClControlFlow.print(body, operands, this::statement);
    }

    private List<String> phases() {
        BarrierPhases cut = new BarrierPhases(program.body());
        String next = name(cut.next());
        List<List<String>> phases = cut.phases().stream()
                .map(phase -> print(Pipeline.OPENCL.after("BarrierPhases", phase)))
                .toList();
        String site =
                prelude.lookupConstant(cut.sites().stream().map(Long::valueOf).toList(), "(" + next + " - 1)");
        return OpenClPhases.print(
                phases, next, prelude.call(PreludeFunction.FAIL, record(), "(int) " + site, "0", "0"));
    }

    /**
     * Returns the lines that compute an index. Unless the program chose its work-groups, the last may overhang the
     * space, so its spare work-items return.
     */
    private List<String> index(Value.Index index) {
        String id = "get_global_id(" + index.axis() + ")";
        String origin = signature.use(new KernelParameter(Kind.ORIGIN, index.axis(), index.type()));
        String extent = operands.of(new Value.Extent(index.type(), index.axis()));
        String definition = "const " + declare(index.type(), operands.of(index)) + " = " + origin + " + " + id + ";";
        return program.group() != null
                ? List.of(definition)
                : List.of("if (" + id + " >= " + extent + " - " + origin + ") return;", definition);
    }

    private List<String> statement(Statement statement) {
        return switch (statement) {
            case Statement.Let(var temp) -> let(temp);
            case Statement.Assign(var variable, var value) ->
                List.of(name(variable) + " = " + operands.of(value) + ";");
            case Statement.Store(var location, var values) -> accesses.store(location, values);
            case Statement.AtomicAdd(var location, var value) -> List.of(accesses.add(location, value));
            case Statement.Fail(int site) -> List.of(fail(site, "0", "0"));
            case Statement.Poll poll -> poll(poll);
            default -> throw new IllegalArgumentException("control flow is not printed here: " + statement);
        };
    }

    private List<String> let(Value.Temp temp) {
        return switch (temp.expression()) {
            case Expression.Apply e -> List.of(define(temp, arithmetic.print(e, operands.of(e.operands()))));
            case Expression.Read e -> List.of(define(temp, name(e.variable())));
            case Expression.Lookup e -> List.of(define(temp, operands.of(e)));
            case Expression.Load e -> List.of(define(temp, accesses.load(e.location())));
            case Expression.Word e -> List.of(define(temp, operands.of(e.texel()) + "." + "xyzw".charAt(e.index())));
            case Expression.Fetch e -> fetches.print(temp.toString(), e);
            case Expression.Check e -> List.of(check(e), define(temp, operands.of(e.value())));
        };
    }

    private String check(Expression.Check check) {
        String value = operands.of(check.value());
        if (check instanceof Expression.InRange range) {
            String cast = "(" + Syntax.unsigned(check.type()) + ") ";
            String limit = cast + operands.of(range.limit());
            return "if (" + cast + value + " >= " + limit + ") { " + fail(check.site(), value, limit) + " }";
        }
        return "if (" + value + " == 0) { " + fail(check.site(), "0", "0") + " }";
    }

    private List<String> poll(Statement.Poll poll) {
        return List.of(
                "if ((credit -= " + poll.work() + ") <= 0) {",
                "    credit = " + Statement.Poll.INTERVAL + ";",
                "    if ((" + record() + ")->stop | (" + record() + ")->site) { " + fail(Statement.Poll.SITE, "0", "0")
                        + " }",
                "}");
    }

    private String fail(int site, String index, String limit) {
        return prelude.call(PreludeFunction.FAIL, record(), Integer.toString(site), index, limit) + "; "
                + (hasBarriers ? OpenClPhases.LEAVE : "return;");
    }

    private String record() {
        return signature.use(Kind.FAILURES, 0) + " + " + signature.use(Kind.RECORD, 0);
    }

    private String define(Value.Temp temp, String code) {
        // It is not const: Clang would try to fold it at each use, which takes exponential time on a chain of selects.
        return declare(temp.type(), temp.toString()) + " = " + code + ";";
    }

    private String declare(Type type, String name) {
        return Syntax.type(prelude.carrier(type)) + " " + name;
    }

    private String name(Variable variable) {
        variables.add(variable);
        return "v" + variable.id();
    }
}
