package dev.texel.tornado;

import uk.ac.manchester.tornado.api.common.LibraryTaskDescriptor;
import uk.ac.manchester.tornado.api.common.TornadoFunctions;

/** The overloads of {@link TextureTaskGraph#libraryTask}, one for each number of arguments. */
abstract class LibraryTasks extends OrdinaryTasks {
    private TextureTaskGraph addCall(String id, LibraryTaskDescriptor call) {
        return add(TaskSpec.NativeTask.of(id, call));
    }

    /** Adds a call of one argument to a native library, such as cuBLAS. */
    public <A> TextureTaskGraph libraryTask(String id, TornadoFunctions.LibraryTask1<A> code, A a) {
        return addCall(id, code.apply(a));
    }

    /** Adds a call of two arguments to a native library, such as cuBLAS. */
    public <A, B> TextureTaskGraph libraryTask(String id, TornadoFunctions.LibraryTask2<A, B> code, A a, B b) {
        return addCall(id, code.apply(a, b));
    }

    /** Adds a call of three arguments to a native library, such as cuBLAS. */
    public <A, B, C> TextureTaskGraph libraryTask(
            String id, TornadoFunctions.LibraryTask3<A, B, C> code, A a, B b, C c) {
        return addCall(id, code.apply(a, b, c));
    }

    /** Adds a call of four arguments to a native library, such as cuBLAS. */
    public <A, B, C, D> TextureTaskGraph libraryTask(
            String id, TornadoFunctions.LibraryTask4<A, B, C, D> code, A a, B b, C c, D d) {
        return addCall(id, code.apply(a, b, c, d));
    }

    /** Adds a call of five arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E> TextureTaskGraph libraryTask(
            String id, TornadoFunctions.LibraryTask5<A, B, C, D, E> code, A a, B b, C c, D d, E e) {
        return addCall(id, code.apply(a, b, c, d, e));
    }

    /** Adds a call of six arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F> TextureTaskGraph libraryTask(
            String id, TornadoFunctions.LibraryTask6<A, B, C, D, E, F> code, A a, B b, C c, D d, E e, F f) {
        return addCall(id, code.apply(a, b, c, d, e, f));
    }

    /** Adds a call of seven arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G> TextureTaskGraph libraryTask(
            String id, TornadoFunctions.LibraryTask7<A, B, C, D, E, F, G> code, A a, B b, C c, D d, E e, F f, G g) {
        return addCall(id, code.apply(a, b, c, d, e, f, g));
    }

    /** Adds a call of eight arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask8<A, B, C, D, E, F, G, H> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h));
    }

    /** Adds a call of nine arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask9<A, B, C, D, E, F, G, H, I> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i));
    }

    /** Adds a call of ten arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask10<A, B, C, D, E, F, G, H, I, J> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j));
    }

    /** Adds a call of eleven arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J, K> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask11<A, B, C, D, E, F, G, H, I, J, K> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j, k));
    }

    /** Adds a call of twelve arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J, K, L> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask12<A, B, C, D, E, F, G, H, I, J, K, L> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j, k, l));
    }

    /** Adds a call of thirteen arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask13<A, B, C, D, E, F, G, H, I, J, K, L, M> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j, k, l, m));
    }

    /** Adds a call of fourteen arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask14<A, B, C, D, E, F, G, H, I, J, K, L, M, N> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n));
    }

    /** Adds a call of fifteen arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask15<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o));
    }

    /** Adds a call of sixteen arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask16<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o,
            P p) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p));
    }

    /** Adds a call of seventeen arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask17<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o,
            P p,
            Q q) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q));
    }

    /** Adds a call of eighteen arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask18<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o,
            P p,
            Q q,
            R r) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r));
    }

    /** Adds a call of nineteen arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask19<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o,
            P p,
            Q q,
            R r,
            S s) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s));
    }

    /** Adds a call of twenty arguments to a native library, such as cuBLAS. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T> TextureTaskGraph libraryTask(
            String id,
            TornadoFunctions.LibraryTask20<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o,
            P p,
            Q q,
            R r,
            S s,
            T t) {
        return addCall(id, code.apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t));
    }
}
