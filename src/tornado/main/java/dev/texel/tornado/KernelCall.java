package dev.texel.tornado;

import java.io.Serializable;
import uk.ac.manchester.tornado.api.KernelContext;

/** A kernel with all of its arguments but the context, which only a kernel that takes one looks at. */
interface KernelCall extends Serializable {
    void run(KernelContext at);

    /** Returns an argument, or the context in the place of any other. */
    @SuppressWarnings("unchecked") // The parameter takes a KernelContext, since it was given one.
    static <T> T given(T argument, KernelContext at) {
        return argument instanceof KernelContext ? (T) at : argument;
    }
}
