package dev.texel.compiler.ptx;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import java.util.List;

/**
 * What one printed copy of a kernel's body does. Recording the site and operands of a check doubles its cost, which
 * matters in a loop. So a body with checks in a loop is printed twice, if it reads nothing that it writes. The first
 * copy does the work and records nothing. A thread that fails then runs the second, which stores only to private
 * memory, to find out why.
 */
enum BodyRole {
    WORK_AND_DIAGNOSE,
    WORK,
    DIAGNOSE;

    /** A body of more statements is printed only once, since two copies would take too long to compile. */
    private static final int LONGEST_REPEATED = 4096;

    /** Returns the roles of the copies that make up a kernel, in order. */
    static List<BodyRole> of(Program program) {
        List<Statement> all = Statement.all(program.body()).toList();
        boolean checksInLoop = all.stream()
                .anyMatch(statement -> statement instanceof Statement.Loop && PtxFailures.hasChecks(statement.body()));
        boolean repeatable = all.stream()
                .noneMatch(statement -> statement instanceof Statement.Let(var temp)
                        && temp.expression() instanceof Expression.Load(var at)
                        && !at.isPrivate()
                        && !program.isConstant(at));
        return checksInLoop && repeatable && program.group() == null && all.size() <= LONGEST_REPEATED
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
