package dev.texel.compiler.front;

import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A point that several paths of control flow jump to: the end of a block, or the start of a loop. */
final class JoinPoint {
    private final Translation translation;
    private final Label label;
    private final UnaryOperator<PathState> onArrival;
    private final List<Arrival> arrivals = new ArrayList<>();

    /**
     * One path's state and its jump. The jump is in a list of its own, so that assignments can be put before it once
     * all the paths are known.
     */
    private record Arrival(PathState state, List<Statement> jump) {}

    JoinPoint(Translation translation) {
        this(translation, UnaryOperator.identity());
    }

    /** Makes a point that has each path's state changed, by code on that path, before the jump. */
    JoinPoint(Translation translation, UnaryOperator<PathState> onArrival) {
        this.onArrival = onArrival;
        this.translation = translation;
        this.label = translation.code.label();
    }

    Label label() {
        return label;
    }

    /** Ends the current path with a jump here. */
    void arrive(List<Symbol> slots) {
        PathState state = onArrival.apply(new PathState(slots, translation.heap));
        List<Statement> jump = new ArrayList<>(List.of(new Statement.Jump(label)));
        translation.code.add(new Statement.If(Value.TRUE, jump));
        arrivals.add(new Arrival(state, jump));
        translation.onUndo(arrivals::removeLast);
    }

    List<PathState> states() {
        return arrivals.stream().map(Arrival::state).toList();
    }

    /** Has every path assign the variables of a merged state before it jumps. */
    void assignThrough(Merger merger) {
        for (Arrival arrival : arrivals) {
            arrival.jump().addAll(0, translation.code.nested(() -> merger.assignFrom(arrival.state())));
        }
    }

    /** Compiles paths as a block that ends here. Returns their merged slots, or nothing if no path arrives. */
    Optional<List<Symbol>> after(Runnable paths) {
        CallChain position = translation.position;
        List<Statement> body = translation.code.nested(() -> Translation.compileToEnd(paths));
        translation.position = position;
        if (arrivals.isEmpty()) {
            translation.code.addAll(body);
            return Optional.empty();
        }
        PathState state = fallsThrough(body) ? inline(body) : merge(body);
        translation.heap = state.heap();
        return Optional.of(state.slots());
    }

    @SuppressWarnings("ReferenceEquality") // Tests whether the arrival's own list ends the body.
    private boolean fallsThrough(List<Statement> body) {
        return arrivals.size() == 1
                && body.getLast().body() == arrivals.getFirst().jump();
    }

    private PathState inline(List<Statement> body) {
        body.removeLast();
        translation.code.addAll(body);
        return arrivals.getFirst().state();
    }

    private PathState merge(List<Statement> body) {
        Merger merger = new Merger(translation, label.id(), arrivals.getFirst().state());
        states().stream().skip(1).forEach(merger::include);
        assignThrough(merger);
        translation.code.add(new Statement.Block(label, body));
        return merger.read();
    }
}
