package dev.texel.compiler.ptx;

import static dev.texel.compiler.ptx.PtxBuilder.at;
import static dev.texel.compiler.ptx.PtxBuilder.bits;
import static dev.texel.compiler.ptx.PtxBuilder.typed;
import static java.lang.foreign.MemoryLayout.PathElement.groupElement;

import dev.texel.compiler.ir.Expression.Check;
import dev.texel.compiler.ir.Expression.InRange;
import dev.texel.compiler.ir.Expression.NonZero;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.lang.foreign.StructLayout;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints checks without branches, so that the loads on either side of one still overlap. A thread that has failed goes
 * on with harmless values, stores nothing, leaves at the next loop, and reports its first failure as it ends.
 */
final class PtxFailures {
    private final PtxBuilder code;
    private final PtxOperands operands;
    private final StructLayout record;
    private final BodyRole role;
    private final String afterFailure;

    /** The type in which the operands of a range check are kept. */
    private final Type width;

    private final String failed;
    private final String site;
    private final String index;
    private final String limit;

    /** The work that is left before the next poll reads the record; null if nothing polls. */
    private final @Nullable String credit;

    /** Whether any check comes before the code that is being printed, or shares a loop with it. */
    private boolean mayHaveFailed;

    PtxFailures(PtxBuilder code, PtxOperands operands, List<Statement> body, StructLayout record, BodyRole role) {
        this.record = record;
        this.code = code;
        this.operands = operands;
        this.role = role;
        this.afterFailure = code.label();
        this.width = checks(body)
                        .anyMatch(check ->
                                check instanceof InRange && check.type().isWide())
                ? Type.LONG
                : Type.INT;
        this.failed = operands.of(Value.FALSE);
        this.site = code.compute(Type.INT, "mov.b32", "0");
        this.index = code.compute(width, "mov" + bits(width), "0");
        this.limit = code.compute(width, "mov" + bits(width), "0");
        this.credit = Statement.all(body).anyMatch(Statement.Poll.class::isInstance)
                ? code.compute(Type.INT, "mov.b32", Integer.toString(Statement.Poll.INTERVAL))
                : null;
    }

    static boolean hasChecks(List<Statement> statements) {
        return checks(statements).findAny().isPresent();
    }

    private static Stream<Check> checks(List<Statement> statements) {
        return Statement.all(statements).mapMulti((statement, found) -> {
            if (statement instanceof Statement.Let(var temp) && temp.expression() instanceof Check check) {
                found.accept(check);
            }
        });
    }

    /** Returns the predicate to put before an instruction that a failed thread must skip. */
    String guard() {
        return mayHaveFailed ? "@!" + failed + " " : "";
    }

    /** Returns the register that has the checked value, or else a harmless one. */
    String check(Check check) {
        Type type = check.type();
        String value = operands.register(check.value());
        noteSite(check.site());
        String bad = switch (check) {
            case NonZero _ -> code.compute(Type.BOOL, "setp.eq" + typed(type), value, "0");
            case InRange range -> outside(type, value, operands.register(range.limit()));
        };
        code.emit("or.pred", failed, failed, bad);
        mayHaveFailed = true;
        return code.select(type, bad, check instanceof NonZero ? "1" : "0", value);
    }

    private String outside(Type type, String value, String bound) {
        remember((type == width ? "mov" + bits(type) : "cvt.s64.s32"), index, value);
        remember((type == width ? "mov" + bits(type) : "cvt.u64.u32"), limit, bound);
        return code.compute(Type.BOOL, "setp.ge.u" + type.bits(), value, bound);
    }

    private void noteSite(int number) {
        remember("mov.b32", site, Integer.toString(number + 1));
    }

    private void remember(String move, String register, String value) {
        if (role.diagnoses()) {
            code.emit(guard() + move, register, value);
        }
    }

    void fail(int number) {
        noteSite(number);
        code.emit("bra", afterFailure);
    }

    void poll(Statement.Poll poll) {
        String left = Objects.requireNonNull(credit);
        String onward = code.label();
        code.emit("sub.s32", left, left, Integer.toString(poll.work()));
        code.emit("@" + code.compute(Type.BOOL, "setp.gt.s32", left, "0") + " bra", onward);
        code.emit("mov.b32", left, Integer.toString(Statement.Poll.INTERVAL));
        operands.scoped(() -> {
            String stop = code.compute(
                    Type.INT,
                    "or.b32",
                    code.compute(Type.INT, "ld.volatile.global.b32", field("stop")),
                    code.compute(Type.INT, "ld.volatile.global.b32", field("site")));
            code.emit("@" + code.compute(Type.BOOL, "setp.eq.s32", stop, "0") + " bra", onward);
        });
        fail(Statement.Poll.SITE);
        code.place(onward);
    }

    private String field(String name) {
        return at(operands.field(Type.LONG, ArgumentBlock.FAILURE_RECORD), record.byteOffset(groupElement(name)));
    }

    /**
     * Places the label that starts a loop. With the harmless values that stand in for bad ones a loop might never end,
     * so a failed thread leaves instead.
     */
    void startLoop(String label, List<Statement> body) {
        if (hasChecks(body)) {
            mayHaveFailed = true;
            code.place(label);
            leaveIfFailed();
        } else {
            leaveIfFailed();
            code.place(label);
        }
    }

    void leaveIfFailed() {
        if (mayHaveFailed) {
            code.emit("@" + failed + " bra", afterFailure);
        }
    }

    /** Ends the body. Only threads that have failed go on to what follows. */
    void end() {
        code.emit("@!" + failed + " ret");
        code.place(afterFailure);
        if (role.diagnoses()) {
            report();
        }
    }

    /** The first thread to claim the record fills it in. */
    private void report() {
        String earlier = code.compute(Type.INT, "atom.global.cas.b32", field("site"), "0", site);
        code.emit("@" + code.compute(Type.BOOL, "setp.ne.s32", earlier, "0") + " ret");
        code.emit("st.global.u64", field("index"), widened(index, "cvt.s64.s32"));
        code.emit("st.global.u64", field("limit"), widened(limit, "cvt.u64.u32"));
    }

    private String widened(String register, String conversion) {
        return width.isWide() ? register : code.compute(Type.LONG, conversion, register);
    }
}
