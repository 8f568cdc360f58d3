package dev.texel.compiler.ir;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One step of a body. Control flow is nested, as in WebAssembly: a list that ends falls through to what follows. */
public sealed interface Statement {
    /** Computes a temp from its expression. */
    record Let(Value.Temp temp) implements Statement {}

    record Assign(Variable variable, Value value) implements Statement {}

    /**
     * Stores the low bytes of a value. Only a tiled program has several values here, which lie side by side and are
     * aligned to their total size.
     */
    record Store(Location location, List<Value> values) implements Statement {}

    record AtomicAdd(Location location, Value value) implements Statement {}

    /** Runs the body if a boolean holds. There is no else: the body jumps past what it replaces. */
    record If(Value condition, List<Statement> body) implements Statement {}

    /** A jump to this label goes to the end of the body. */
    record Block(Label label, List<Statement> body) implements Statement {}

    /** A jump to this label goes to the start of the body. Nothing else repeats it. */
    record Loop(Label label, List<Statement> body) implements Statement {}

    /** Jumps to a block or loop that encloses it. It is the last statement of its list, as is a failure. */
    record Jump(Label label) implements Statement {}

    /** Fails the run, where the kernel threw. */
    record Fail(int site) implements Statement {}

    /**
     * Counts some work. Whenever an index has counted {@link #INTERVAL} more, it fails if the host has asked the launch
     * to stop, or another index has failed.
     */
    record Poll(int work) implements Statement {
        public static final int INTERVAL = 4096;

        /** The number under which it fails. It is no site's, nor the -1 that stands for no failure. */
        public static final int SITE = -2;
    }

    /**
     * Waits until every index of the {@link WorkGroup} is here. They then see what the others have stored. If some
     * never come, a back end fails the run where it can tell.
     */
    record Barrier(int site) implements Statement {
        /** One that a pass has put where every index comes, and that therefore has no site. */
        public static final Barrier FOR_ALL = new Barrier(-1);
    }

    /** Returns the statements nested in this one. */
    default List<Statement> body() {
        return List.of();
    }

    /** Returns the values that this statement itself uses. */
    default List<Value> operands() {
        return switch (this) {
            case Let let -> let.temp().expression().operands();
            case Assign assign -> List.of(assign.value());
            case Store store ->
                Stream.concat(store.location().operands().stream(), store.values().stream())
                        .toList();
            case AtomicAdd add ->
                Stream.concat(add.location().operands().stream(), Stream.of(add.value()))
                        .toList();
            case If branch -> List.of(branch.condition());
            case Block _, Loop _, Jump _, Fail _, Poll _, Barrier _ -> List.of();
        };
    }

    /** Returns the location that this statement itself accesses. */
    default Optional<Location> accessed() {
        return switch (this) {
            case Store store -> Optional.of(store.location());
            case AtomicAdd add -> Optional.of(add.location());
            case Let(var temp) when temp.expression() instanceof Expression.Load(var at) -> Optional.of(at);
            default -> Optional.empty();
        };
    }

    /** Visits every statement at any depth, in order. */
    static void visit(List<Statement> statements, Consumer<Statement> visitor) {
        for (Statement statement : statements) {
            visitor.accept(statement);
            visit(statement.body(), visitor);
        }
    }

    static boolean hasBarriers(List<Statement> statements) {
        return all(statements).anyMatch(Barrier.class::isInstance);
    }

    /** Returns every statement at any depth, in order. */
    static Stream<Statement> all(List<Statement> statements) {
        Stream.Builder<Statement> all = Stream.builder();
        visit(statements, all);
        return all.build();
    }
}
