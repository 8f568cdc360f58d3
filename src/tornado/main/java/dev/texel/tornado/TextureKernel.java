package dev.texel.tornado;

import java.io.Serializable;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * The code of a texture task: a reference to a static method, which has {@link Parallel} loops or takes a {@link
 * KernelContext}. For more than eight arguments, gather some in a record.
 *
 * {@snippet :
 * TextureKernel.Of2<FloatArray, FloatArray> reverse = (in, out) -> {
 *     for (@Parallel int i = 0; i < out.getSize(); i++) {
 *         out.set(i, Tex.fetch(in, in.getSize() - 1 - i));
 *     }
 * };
 * }
 */
public interface TextureKernel extends Serializable {
    /** A kernel of one argument. */
    @FunctionalInterface
    interface Of1<A> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a);
    }

    /** A kernel of two arguments. */
    @FunctionalInterface
    interface Of2<A, B> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b);
    }

    /** A kernel of three arguments. */
    @FunctionalInterface
    interface Of3<A, B, C> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c);
    }

    /** A kernel of four arguments. */
    @FunctionalInterface
    interface Of4<A, B, C, D> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d);
    }

    /** A kernel of five arguments. */
    @FunctionalInterface
    interface Of5<A, B, C, D, E> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e);
    }

    /** A kernel of six arguments. */
    @FunctionalInterface
    interface Of6<A, B, C, D, E, F> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f);
    }

    /** A kernel of seven arguments. */
    @FunctionalInterface
    interface Of7<A, B, C, D, E, F, G> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g);
    }

    /** A kernel of eight arguments. */
    @FunctionalInterface
    interface Of8<A, B, C, D, E, F, G, H> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h);
    }
}
