package dev.texel.compiler.front;

import dev.texel.compiler.Target;
import dev.texel.compiler.bytecode.ClassFiles;
import dev.texel.compiler.capture.Captures;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Site;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.kernel.KernelRefusedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The state of one kernel's translation: the code so far, where the compiler stands, and what the heap holds there. */
final class Translation {
    final Builder code = new Builder();
    final ClassFiles classes = new ClassFiles();
    final Captures captures;
    final CompileRequest request;
    final Resources resources = new Resources();
    final ParallelNest nest = new ParallelNest(this);
    final LocalMemory local = new LocalMemory(this);
    final PrivateMemory privateMemory = new PrivateMemory(this);
    final IndexedArrays indexedArrays = new IndexedArrays(this);
    final WidenedIntegers widened = new WidenedIntegers(this);

    /** The loops that were found not to unroll, so that each is tried once. */
    final Set<CallChain> rolledLoops = new HashSet<>();

    /** The code whose arrays go in private memory, however short they are. */
    final Set<CallChain> privateMakers = new HashSet<>();

    /** The texture unit that fetches are compiled for. */
    Target target;

    /** Whether the model has served a fetch, even in an attempt that gave up. */
    boolean inlinedModel;

    /** How many operations the translation may emit. */
    int largestProgram = 2_000_000;

    VirtualHeap heap = VirtualHeap.EMPTY;

    @Nullable
    CallChain position;

    private final Map<Site, Integer> sites = new LinkedHashMap<>();
    private final List<Runnable> undo = new ArrayList<>();
    private int nextObject;

    /** Abandons the path that is being compiled, back to the nearest branch, because it is sure to fail at run time. */
    static final class Unreachable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unreachable() {
            super(null, null, false, false);
        }
    }

    Translation(CompileRequest request, Target target) {
        this.request = request;
        this.target = target;
        this.captures = new Captures(request.launch().body());
    }

    CallChain here() {
        return Objects.requireNonNull(position);
    }

    /** Returns the number that the next object will have. */
    int nextObject() {
        return nextObject;
    }

    Symbol.Ref newRef() {
        return new Symbol.Ref(nextObject++);
    }

    Symbol.Ref allocate(Symbol.Struct contents) {
        Symbol.Ref ref = newRef();
        heap = heap.with(ref, contents);
        return ref;
    }

    /** Compiles code that ends in a jump or a failure, to run if a condition holds. */
    void when(Value condition, Runnable branch) {
        VirtualHeap before = heap;
        CallChain positionBefore = position;
        code.add(new Statement.If(condition, code.nested(() -> compileToEnd(branch))));
        heap = before;
        position = positionBefore;
    }

    /** Compiles a path that is the last thing in its list of statements, and so may end in a failure. */
    static void compileToEnd(Runnable path) {
        try {
            path.run();
        } catch (Unreachable _) {
            // The statement that fails has been emitted, and nothing follows it.
        }
    }

    /** Compiles code that may give up, in which case it leaves no trace. */
    boolean attempt(BooleanSupplier trial) {
        VirtualHeap before = heap;
        int mark = undo.size();
        boolean[] kept = {false};
        List<Statement> statements = code.nested(() -> kept[0] = trial.getAsBoolean());
        if (kept[0]) {
            code.addAll(statements);
            return true;
        }
        while (undo.size() > mark) {
            undo.removeLast().run();
        }
        heap = before;
        return false;
    }

    /** Notes how to take back a change, if the attempt that makes it gives up. */
    void onUndo(Runnable takeBack) {
        undo.add(takeBack);
    }

    Value checkRange(Value index, Value limit) {
        return code.let(new Expression.InRange(index, limit, site(Site.Kind.RANGE, "")));
    }

    Value checkDivisor(Value divisor) {
        return code.let(new Expression.NonZero(divisor, site(Site.Kind.DIVISION, "")));
    }

    /** Emits a statement that fails the run. The caller throws the result, since nothing follows on this path. */
    Unreachable fail(String thrown) {
        return failSaying("it threw " + thrown);
    }

    /** Does the same for an exception whose message is known. */
    Unreachable failSaying(String message) {
        code.add(new Statement.Fail(site(Site.Kind.THROW, message)));
        return new Unreachable();
    }

    KernelRefusedException refuse(Refusal why, Object... details) {
        return why.of(request.task(), trace(), details);
    }

    private List<StackTraceElement> trace() {
        return position == null ? List.of() : position.trace();
    }

    List<Site> sites() {
        return List.copyOf(sites.keySet());
    }

    int site(Site.Kind kind, String message) {
        return sites.computeIfAbsent(new Site(kind, trace(), message), _ -> sites.size());
    }
}
