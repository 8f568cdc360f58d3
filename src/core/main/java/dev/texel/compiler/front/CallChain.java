package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.BasicBlock.Located;
import dev.texel.compiler.bytecode.MethodCode;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An instruction, and the chain of calls through which the compiler came to it. */
record CallChain(MethodCode method, Located at, @Nullable CallChain caller) {
    /** Returns this call and its callers, the innermost first. */
    Stream<CallChain> chain() {
        return Stream.iterate(this, Objects::nonNull, CallChain::caller);
    }

    List<StackTraceElement> trace() {
        return chain().map(call -> call.method.element(call.at)).toList();
    }

    /** Returns the class whose code this is. */
    Class<?> owner() {
        return method.method().getDeclaringClass();
    }
}
