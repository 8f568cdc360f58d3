package dev.texel.tornado;

import java.io.Serializable;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * The code of a texture task: a reference to a static method, which has {@link Parallel} loops or takes a {@link
 * KernelContext}.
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

    /** A kernel of nine arguments. */
    @FunctionalInterface
    interface Of9<A, B, C, D, E, F, G, H, I> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i);
    }

    /** A kernel of ten arguments. */
    @FunctionalInterface
    interface Of10<A, B, C, D, E, F, G, H, I, J> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j);
    }

    /** A kernel of eleven arguments. */
    @FunctionalInterface
    interface Of11<A, B, C, D, E, F, G, H, I, J, K> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k);
    }

    /** A kernel of twelve arguments. */
    @FunctionalInterface
    interface Of12<A, B, C, D, E, F, G, H, I, J, K, L> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l);
    }

    /** A kernel of thirteen arguments. */
    @FunctionalInterface
    interface Of13<A, B, C, D, E, F, G, H, I, J, K, L, M> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m);
    }

    /** A kernel of fourteen arguments. */
    @FunctionalInterface
    interface Of14<A, B, C, D, E, F, G, H, I, J, K, L, M, N> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n);
    }

    /** A kernel of fifteen arguments. */
    @FunctionalInterface
    interface Of15<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o);
    }

    /** A kernel of sixteen arguments. */
    @FunctionalInterface
    interface Of16<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o, P p);
    }

    /** A kernel of seventeen arguments. */
    @FunctionalInterface
    interface Of17<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o, P p, Q q);
    }

    /** A kernel of eighteen arguments. */
    @FunctionalInterface
    interface Of18<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o, P p, Q q, R r);
    }

    /** A kernel of nineteen arguments. */
    @FunctionalInterface
    interface Of19<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o, P p, Q q, R r, S s);
    }

    /** A kernel of twenty arguments. */
    @FunctionalInterface
    interface Of20<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T> extends TextureKernel {
        /** Runs the kernel. */
        void apply(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o, P p, Q q, R r, S s, T t);
    }
}
