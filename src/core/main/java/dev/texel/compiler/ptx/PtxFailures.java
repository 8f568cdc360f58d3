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
import java.util.stream.Stream;

/**
 * Prints checks without branches, so that the loads on either side of one still overlap. A thread that has failed goes
 * on with harmless values, stores nothing, leaves at the next loop, and reports its first failure as it ends.
 */
final class PtxFailures {
    private final PtxBuilder code;
    private final PtxOperands operands;
    private final BodyRole role;
    private final String afterFailure;

    /** The type in which the operands of a range check are kept. */
    private final Type width;

    private final String failed;
    private final String site;
    private final String index;
    private final String limit;

    /** Whether any check comes before the code that is being printed, or shares a loop with it. */
    private boolean mayHaveFailed;

    PtxFailures(PtxBuilder code, PtxOperands operands, List<Statement> body, BodyRole role) {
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

    private void leaveIfFailed() {
        if (mayHaveFailed) {
            code.emit("@" + failed + " bra", afterFailure);
        }
    }

    /** Ends the body. Only threads that have failed go on to what follows. */
    void end(StructLayout record) {
        code.emit("@!" + failed + " ret");
        code.place(afterFailure);
        if (role.diagnoses()) {
            report(record);
        }
    }

    /** The first thread to claim the record fills it in. */
    private void report(StructLayout record) {
        String address = operands.field(Type.LONG, ArgumentBlock.FAILURE_RECORD);
        String earlier = code.compute(
                Type.INT, "atom.global.cas.b32", at(address, record.byteOffset(groupElement("site"))), "0", site);
        code.emit("@" + code.compute(Type.BOOL, "setp.ne.s32", earlier, "0") + " ret");
        code.emit(
                "st.global.u64", at(address, record.byteOffset(groupElement("index"))), widened(index, "cvt.s64.s32"));
        code.emit(
                "st.global.u64", at(address, record.byteOffset(groupElement("limit"))), widened(limit, "cvt.u64.u32"));
    }

    private String widened(String register, String conversion) {
        return width.isWide() ? register : code.compute(Type.LONG, conversion, register);
    }
}
