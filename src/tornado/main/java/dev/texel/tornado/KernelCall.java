package dev.texel.tornado;

import java.io.Serializable;
import uk.ac.manchester.tornado.api.KernelContext;

/** A kernel with all of its arguments bound, except for a {@link KernelContext}, which differs for each index. */
interface KernelCall extends Serializable {
    /** What a kernel that takes no context is run with. */
    KernelContext NO_CONTEXT = new KernelContext();

    void run(KernelContext at);

    /** Returns the argument, unless it is a context: then it returns the one for this index. */
    @SuppressWarnings("unchecked") // The parameter takes a KernelContext, since it was given one.
    static <T> T given(T argument, KernelContext at) {
        return argument instanceof KernelContext ? (T) at : argument;
    }
}
