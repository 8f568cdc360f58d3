package dev.texel.device.cpu.batch;

import dev.texel.compiler.analysis.Divergence;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a body that runs before a tile, and brings into the cache the memory that the tile will use. Java has no
 * prefetch instruction, and the tile's own loads wait for one cache line after another, with arithmetic between. This
 * body visits one index in {@link #STRIDE}, so nearly all of its loads miss, and the processor waits for many at once.
 *
 * <p>It follows the accesses that lie outside every branch and loop. It writes nothing and cannot fail: where the
 * kernel checks an index, it clamps the index.
 */
final class Prefetch {
    /** This many elements of four bytes fill a cache line. */
    static final int STRIDE = 16;

    /**
     * The visits lie this far to the right of the tile. They would miss the lines that just reach in at its right edge,
     * and the last tile has brought in those at its left.
     */
    static final int LEAD = 16;

    /** Each column is visited this much further down than the last, so that rows are covered as evenly as columns. */
    private static final int STAGGER = 5;

    /** Keeps what is loaded, or the loads would be dropped. */
    private static final Variable SINK = new Variable(Integer.MIN_VALUE, Type.INT);

    private final Program program;
    private final Divergence divergence;
    private final Builder code;
    private final Map<Value, Value> copies = new HashMap<>();
    private Value digest = Value.of(0);

    private Prefetch(Program program, Divergence divergence) {
        this.program = program;
        this.divergence = divergence;
        this.code = new Builder(program);
    }

    /** Returns the prefetch for a predicated body. A batch for it has one row for each stride of the tile's. */
    static List<Statement> of(Program program, List<Statement> body, Divergence divergence) {
        Prefetch prefetch = new Prefetch(program, divergence);
        return prefetch.code.nested(() -> prefetch.write(body));
    }

    private void write(List<Statement> body) {
        Value x = new Value.Index(Type.INT, 0);
        Value y = new Value.Index(Type.INT, 1);
        Value offset = code.apply(Op.AND, code.apply(Op.MULTIPLY, x, Value.of(STAGGER)), Value.of(STRIDE - 1));
        copies.put(y, code.apply(Op.ADD, code.apply(Op.MULTIPLY, y, Value.of(STRIDE)), offset));
        body.forEach(this::follow);
        if (divergence.varies(digest)) {
            divergence.markVarying(SINK);
            code.add(new Statement.Assign(SINK, digest));
        }
    }

    private void follow(Statement statement) {
        if (statement instanceof Statement.Let(var temp) && isHarmless(temp.expression())) {
            keep(temp, code.let(temp.expression().map(this::copy)));
        }
        statement.accessed().filter(this::isKnown).ifPresent(at -> {
            Location inside = withinElement(at);
            Value loaded = touch(inside.map(this::copy));
            if (statement instanceof Statement.Let(var temp) && inside.bytes() == at.bytes()) {
                keep(temp, loaded);
            }
        });
    }

    /** A pair of loads may reach into the next element, and the last element has no next. */
    private Location withinElement(Location at) {
        int elementBytes = program.elementBytes(at);
        return at.bytes() <= elementBytes
                ? at
                : new Location(at.memory(), at.x(), at.y(), at.z(), Value.of(0), elementBytes);
    }

    private void keep(Value.Temp temp, Value copy) {
        copies.put(temp, copy);
        divergence.visit(copy);
    }

    private Value touch(Location at) {
        Value loaded = code.let(new Expression.Load(new Linearization(code, program).clamped(at)));
        digest = code.apply(Op.ADD, digest, code.convert(loaded, Type.INT));
        divergence.visit(digest);
        return loaded;
    }

    private boolean isHarmless(Expression expression) {
        boolean isPure = expression instanceof Apply e ? !e.dividesIntegers() : expression instanceof Expression.Word;
        return isPure && areKnown(expression.operands());
    }

    private boolean isKnown(Location at) {
        return at.hasSlot() && at.memory().isFixed() && areKnown(at.operands());
    }

    private boolean areKnown(List<Value> values) {
        return values.stream().allMatch(value -> value instanceof Value.Given || copies.containsKey(value));
    }

    private Value copy(Value value) {
        return copies.getOrDefault(value, value);
    }
}
