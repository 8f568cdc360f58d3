package dev.texel.compiler.front;

import dev.texel.compiler.ir.Site;
import dev.texel.kernel.KernelRefusedException;
import java.util.List;
import java.util.stream.Collectors;

/** The Java that no device can run, and what to write instead. */
enum Refusal {
    RECURSION(
            "calls %s recursively",
            "write a loop instead, since a method is inlined within itself at most " + Calls.DEEPEST_REENTRY + " deep"),
    STRINGS("works with strings", "kernels compute numbers: build text on the host, from their results"),
    INPUT_OUTPUT(
            "does I/O through %s",
            "store the values in a buffer and print it on the host, or set a breakpoint and use the reference device"),
    LOCKS(
            "uses locks or threads (%s)",
            "let each index write its own elements; use a Reduction or atomicAdd to combine them"),
    RANDOM(
            "draws from %s, whose state all indices would share",
            "give each index its own generator: `new SplittableRandom(seed + index)`"),
    COLLECTION(
            "uses the JDK's %s",
            "use a record or a small array; a List that the host made can be read with get and size"),
    NATIVE("calls the native method %s", "call it on the host, and capture its result"),
    NO_BYTECODE("calls %s, whose class loader offers no class file", "load that class from a file or a jar"),
    CATCH("catches an exception", "test for the case before it arises"),
    SWALLOWING_FINALLY(
            "leaves a finally block by return, break or continue, which would discard an exception",
            "move that statement after the block"),
    SCALED_COUNT(
            "stores an integer as a float in an image of 8 or 16 bits, where 1 is white",
            "store a count with Task.fillInt, setInt or an Int4, or divide it by the count that is white"),
    ROUNDED_COUNT(
            "stores an integer as a float in an image of integers, which rounds it if it is past 16,777,216",
            "store it with Task.fillInt, setInt or an Int4"),
    HOST_WRITE("writes %s, which belongs to the host", "store results in an image or a buffer"),
    ARRAY_LENGTH("makes an array whose length is not a constant", "give it a constant length, or use a buffer"),
    NO_GROUPS("uses a barrier or a local array, and has no work-groups", "run it with WorkItem.forEach"),
    LOCAL_SIZE("has local arrays of %,d bytes, and at most %,d fit", "make them shorter, or the work-group smaller"),
    LOCAL_IN_LOOP("asks for a local array in a loop", "ask for it once, before the loop"),
    NOT_LOCAL(
            "adds atomically to an array that is not a local array of its work-group",
            "add to a local array or a buffer; only an array that the kernel has made takes +="),
    ARRAY_SIZE("makes an array of %,d %s, and at most %,d fit", "use a buffer, with a part for each index"),
    PRIVATE_SIZE(
            "has long arrays of %,d bytes at once, and at most %,d fit", "use a buffer, with a part for each index"),
    MANY_OBJECTS("picks among %d objects, and the limit is %d", "put the data in one buffer or layered texture"),
    ESCAPE(
            "builds a chain of objects that grows with each iteration of a loop",
            "keep the values in a small array or in a buffer"),
    IDENTITY("compares, with ==, objects that it made", "compare their fields"),
    OPAQUE_LAMBDA(
            "calls a captured %s, whose code cannot be found because that interface is not Serializable",
            "give the lambda an interface that extends Kernel"),
    CLOSED(
            "reads %s, which its module does not open",
            "read it on the host and capture the value, or add `opens %s to dev.texel;` to module-info.java"),
    JDK_STATE("uses %s, which keeps its state in the JDK", "read it on the host, and capture the values"),
    JDK_MATHS(
            "uses a function whose tables the JDK keeps to itself",
            "write it with the functions of dev.texel.kernel.Maths, which also give the same bits everywhere"),
    NEW_DATA("makes %s", "make images, buffers and textures on the host, and capture them"),
    HOST_ONLY(
            "passes what it computed to %s, which runs on the host",
            "pass it captured objects, or a sampler that is made from constants"),
    UNSUPPORTED("uses %s", "%s"),
    TOO_LARGE("grows past %,d %s once its calls are inlined", "split it into several tasks"),
    TOO_DEEP(
            "nests its branches and calls too deeply for this thread's stack",
            "put the cases in a table, or raise -Xss"),
    NO_PARALLEL_LOOP("reaches no @Parallel loop", "annotate the counter of its loop, or use Task.forEach"),
    PARALLEL_FORM(
            "has a @Parallel loop that %s",
            "write `for (@Parallel int i = start; i < end; i += step)`, with numbers that are passed in or captured, and leave it only at its end"),
    PARALLEL_NEST(
            "has %s",
            "give each task one nest of at most three @Parallel loops, with all its reads and writes of changing data innermost"),
    CARRIED(
            "carries %s from one iteration of a @Parallel loop to the next",
            "remove @Parallel from that loop, or use a Reduction");

    private final String cause;
    private final String fix;

    Refusal(String cause, String fix) {
        this.cause = cause;
        this.fix = fix;
    }

    /**
     * Builds the error from the chain of calls, the innermost first, and the details that the cause and the fix take.
     */
    KernelRefusedException of(String task, List<StackTraceElement> calls, Object... details) {
        List<StackTraceElement> shown = calls.stream()
                .filter(call -> !call.getClassName().equals("dev.texel.kernel.Task"))
                .toList();
        String chain = shown.stream().map(call -> "\n    at " + call).distinct().collect(Collectors.joining());
        String what = (cause + "; " + fix).formatted(details);
        return new KernelRefusedException(
                "task \"%s\" cannot be compiled%s: it %s%s".formatted(task, Site.where(shown), what, chain));
    }
}
