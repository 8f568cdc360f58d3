package dev.texel.device.reference;

import dev.texel.compiler.ir.Site;
import java.lang.StackWalker.StackFrame;
import java.util.List;

/** Where an item's turn ends: at a barrier, known by the whole chain of calls to it, or at the end of the kernel. */
final class BarrierSite {
    static final BarrierSite END = new BarrierSite(List.of());

    /** Any barrier, for runs that need not tell them apart, since that is slow. */
    static final BarrierSite ANY = new BarrierSite(List.of());

    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private final List<StackFrame> calls;

    private BarrierSite(List<StackFrame> calls) {
        this.calls = calls;
    }

    static BarrierSite here() {
        return new BarrierSite(
                WALKER.walk(frames -> frames.takeWhile(frame -> frame.getDeclaringClass() != Coroutines.class)
                        .toList()));
    }

    boolean isSameAs(BarrierSite other) {
        if (calls.isEmpty() || calls.size() != other.calls.size()) {
            return this == other;
        }
        for (int i = 0; i < calls.size(); i++) {
            StackFrame mine = calls.get(i);
            StackFrame theirs = other.calls.get(i);
            if (mine.getByteCodeIndex() != theirs.getByteCodeIndex()
                    || mine.getDeclaringClass() != theirs.getDeclaringClass()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return this == END
                ? "the end of the kernel"
                : "a barrier"
                        + Site.where(calls.stream()
                                .map(StackFrame::toStackTraceElement)
                                .toList());
    }
}
