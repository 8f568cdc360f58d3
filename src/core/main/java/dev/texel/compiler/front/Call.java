package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.BasicBlock.Located;
import dev.texel.compiler.bytecode.MethodCode;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An instruction, and the chain of calls through which the compiler came to it. */
record Call(MethodCode method, Located at, @Nullable Call caller) {
    /** Returns this call and its callers, the innermost first. */
    Stream<Call> chain() {
        return Stream.iterate(this, Objects::nonNull, Call::caller);
    }

    List<StackTraceElement> trace() {
        return chain().map(call -> call.method.element(call.at)).toList();
    }

    /** Returns the class whose code this is. */
    Class<?> owner() {
        return method.method().getDeclaringClass();
    }
}
