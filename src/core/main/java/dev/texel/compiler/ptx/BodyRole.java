package dev.texel.compiler.ptx;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import java.util.List;

/**
 * What one printing of a body does. Noting the site and operands of each check doubles its cost, which tells in a loop.
 * So where a thread cannot see its own stores, it notes nothing; if it fails, it runs the body again to find out why.
 */
enum BodyRole {
    WORK_AND_DIAGNOSE,
    WORK,
    DIAGNOSE;

    /** A longer body takes long enough to compile once. */
    private static final int LONGEST_REPEATED = 4096;

    /** Returns the printings that make up a kernel, in order. */
    static List<BodyRole> of(Program program) {
        List<Statement> all = Statement.all(program.body()).toList();
        boolean checksInLoop = all.stream()
                .anyMatch(statement -> statement instanceof Statement.Loop && PtxFailures.hasChecks(statement.body()));
        boolean repeatable = all.stream()
                .noneMatch(statement -> statement instanceof Statement.Let(var temp)
                        && temp.expression() instanceof Expression.Load(var at)
                        && !program.isConstant(at));
        return checksInLoop && repeatable && all.size() <= LONGEST_REPEATED
                ? List.of(WORK, DIAGNOSE)
                : List.of(WORK_AND_DIAGNOSE);
    }

    boolean works() {
        return this != DIAGNOSE;
    }

    boolean diagnoses() {
        return this != WORK;
    }
}
